"""The search for rules of Trinity Poker that meet a designer's goals better."""
