"""Liar's Poker as frames, and the questions that can be asked of them."""
