"""The data folder: the event log, the records that can be erased, and the keys."""
