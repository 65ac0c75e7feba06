"""The host's and the players' pages for a room."""
