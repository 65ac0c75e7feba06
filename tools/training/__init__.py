"""Self-play that makes the strong bots' stored tables."""
