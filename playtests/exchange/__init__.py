"""Data in and out: archives, tidy tables, and the sheets that people keep."""
