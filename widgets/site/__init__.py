"""A site with no server: building one, and sending back what was done on it."""
