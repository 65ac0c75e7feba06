"""Voila, with only the routes that the kit needs and a guard on each."""
