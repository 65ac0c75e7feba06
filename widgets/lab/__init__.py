"""The rules lab and its search, where bots try rules."""
