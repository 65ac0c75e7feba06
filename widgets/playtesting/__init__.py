"""The designer's pages for running playtests, and the players' questionnaire."""
