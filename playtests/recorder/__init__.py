"""Following a table of real cards, from taps on a phone."""
