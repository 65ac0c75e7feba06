"""Every measure on the dashboards. Each takes ``playtests.load()`` and returns a data frame."""

from playtests.analysis.authors_claims import authors_claims
from playtests.analysis.balance import (
    best_dealt_wins,
    comebacks,
    deck_runs_out,
    ended_by_folds,
    kingmaking,
    lead_changes,
    seat_advantage,
    winning_hands,
    wins_by_seat,
)
from playtests.analysis.choices import (
    action_mix,
    action_shares,
    action_uses,
    attacks,
    betting,
    lock_rate,
    lock_results,
    opening_sizes,
    sequences,
)
from playtests.analysis.comparing import compare
from playtests.analysis.opinions import (
    comments,
    favourite_actions,
    ratings,
    ratings_by_length,
    ratings_by_winning,
    trouble,
)
from playtests.analysis.timing import (
    deal_length,
    learning,
    time_by_action,
    time_by_experience,
    time_by_phase,
    time_by_practice,
    time_by_round,
    waiting,
)
from playtests.analysis.volume import play_by_player, play_by_version, playtest_list
from playtests.debrief.findings import findings

__all__ = [
    "action_mix",
    "action_shares",
    "action_uses",
    "attacks",
    "authors_claims",
    "best_dealt_wins",
    "betting",
    "comebacks",
    "comments",
    "compare",
    "deal_length",
    "deck_runs_out",
    "ended_by_folds",
    "favourite_actions",
    "findings",
    "kingmaking",
    "lead_changes",
    "learning",
    "lock_rate",
    "lock_results",
    "opening_sizes",
    "play_by_player",
    "play_by_version",
    "playtest_list",
    "ratings",
    "ratings_by_length",
    "ratings_by_winning",
    "seat_advantage",
    "sequences",
    "time_by_action",
    "time_by_experience",
    "time_by_phase",
    "time_by_practice",
    "time_by_round",
    "trouble",
    "waiting",
    "winning_hands",
    "wins_by_seat",
]
