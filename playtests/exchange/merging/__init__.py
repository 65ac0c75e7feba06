"""Adding what files say to the log, so that nothing doubles and nothing erased comes back."""
