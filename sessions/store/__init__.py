"""The data folder: the event log, and the records that can be erased."""
