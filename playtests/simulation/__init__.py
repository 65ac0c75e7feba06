"""Bots playing many deals: the work, running it anywhere, and the studies made of it."""
