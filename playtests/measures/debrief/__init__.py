"""What happened at a few playtests, and what most deserves the designer's attention."""
