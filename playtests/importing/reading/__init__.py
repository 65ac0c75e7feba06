"""Step 1: from archives, our own tables, sheets and forms to offers. `files.read` does it."""
