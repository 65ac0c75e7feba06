"""Every measure on the dashboards. Each takes ``playtests.load()`` and returns a data frame.

``estimate`` makes one of your own.
"""

from playtests.measures.balance import (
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
from playtests.measures.bluffing import bluffers, bluffs, calls_by_odds, truth_by_odds
from playtests.measures.choices import (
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
from playtests.measures.claims import authors_claims
from playtests.measures.comparing import compare
from playtests.measures.debrief.findings import findings
from playtests.measures.estimating import estimate
from playtests.measures.opinions import (
    comments,
    favourite_actions,
    ratings,
    ratings_by_length,
    ratings_by_winning,
    trouble,
)
from playtests.measures.timing import (
    deal_length,
    learning,
    time_by_action,
    time_by_experience,
    time_by_phase,
    time_by_practice,
    time_by_round,
    waiting,
)
from playtests.measures.volume import play_by_player, play_by_version, playtest_list

__all__ = [
    "action_mix",
    "action_shares",
    "action_uses",
    "attacks",
    "authors_claims",
    "best_dealt_wins",
    "betting",
    "bluffers",
    "bluffs",
    "calls_by_odds",
    "comebacks",
    "comments",
    "compare",
    "deal_length",
    "deck_runs_out",
    "ended_by_folds",
    "estimate",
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
    "truth_by_odds",
    "waiting",
    "winning_hands",
    "wins_by_seat",
]
