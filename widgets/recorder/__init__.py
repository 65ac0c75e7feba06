"""The recorder: one thumb, beside a table of real cards."""
