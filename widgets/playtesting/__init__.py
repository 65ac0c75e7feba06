"""The designer's pages for a playtest night, and the players' questionnaire."""
