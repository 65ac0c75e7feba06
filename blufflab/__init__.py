"""The ``blufflab`` command, and the server behind it."""
