"""The part of a site that runs in the visitor's browser, on Pyodide."""
