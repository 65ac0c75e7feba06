"""Importing, in three steps, which `steps.import_files` runs.

1. `reading` turns each file into offers: what it says about each playtest, as plain data.
2. `planning` compares those with the log, and says what would be added and what must be asked.
3. `sessions.store.batches` writes the plan's changes as one batch, which can be taken back.
"""
