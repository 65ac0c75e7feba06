"""The short check before and after the course: the same kinds of question, with other cards."""

EDITIONS = {
    1: (
        *("name", "win_flush", "win_rank", "name_wrap_around", "win_three"),
        *("win_kicker", "win_full_house", "tie_ranks", "name_ace_low", "win_category"),
    ),
    2: (
        *("name", "win_flush", "name_wrap_around", "win_three", "win_kicker", "tie_ranks"),
        *("truth_contained", "truth_better_hand", "higher_category"),
        *("odds_plain", "odds_detail", "odds_draw"),
    ),
}
"""Scores are compared only within one edition, so none of these lists may change."""
LATEST = max(EDITIONS)
OCCASIONS = ("before", "after")
