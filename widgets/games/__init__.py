"""The two games, on one device or at a shared table."""
