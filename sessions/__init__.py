"""People together: the log, who is who, live tables, rooms and classes."""
