"""The short check before and after the course: the same kinds of question, with other cards."""

QUESTIONS = (
    *("name", "win_flush", "name_wrap_around", "win_three", "win_kicker", "tie_ranks"),
    *("truth_contained", "truth_better_hand", "higher_category"),
    *("odds_plain", "odds_detail", "odds_draw"),
)
EDITION = 2
"""Scores are compared only within one edition, so other questions need another number."""
LENGTHS = {1: 10, EDITION: len(QUESTIONS)}
"""Of each edition whose answers may be stored."""
OCCASIONS = ("before", "after")
