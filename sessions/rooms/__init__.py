"""Rooms: people on their own devices, seated at shared tables."""
