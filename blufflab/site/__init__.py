"""The kit with no server: a folder for any static host, whose notebooks run in the browser."""
