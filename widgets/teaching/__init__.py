"""The teacher's board, and what a teacher prints."""
