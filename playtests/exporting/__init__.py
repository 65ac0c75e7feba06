"""Writing playtests out, as an archive or as tidy tables. `files.export_to` does it."""
