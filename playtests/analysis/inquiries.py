"""The dashboard's questions: for each, the measure that answers it and how to word the answer."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from playtests.analysis import balance, choices, opinions, timing
from playtests.analysis.sentences import (
    Finding,
    against,
    commonest,
    extremes,
    level,
    most_named,
    rarest,
)
from playtests.frames.frames import Frames

TIMED = "timed turns, from screens or the recorder"
MOVES = "moves from screens or the recorder"
CARDS = "every card, which only screen play and simulations have"
OPENINGS = "openings, with their numbers of cards"
WINNERS = "winners and the order of play"


class Inquiry(NamedTuple):
    question: str
    measure: Callable[[Any], pd.DataFrame]
    unit: str
    answer: Callable[[pd.DataFrame, str], Finding]
    needs: str
    along: str
    """The column that labels the chart's bars."""
    series: str | None = None
    reference: float | None = None

    def find(self, table: pd.DataFrame) -> Finding:
        if table.empty:
            return Finding(f"No deal can answer this yet. It needs {self.needs}.", "unsure")
        of_bots = table.attrs.get("bots", "match" in table)
        return self.answer(table, self.unit).with_what_is_wanted(of_bots)


def _shares(by: str, label: str) -> Inquiry:
    measure, needs = (
        partial(choices.action_shares, by=by),
        MOVES + " and players’ experience" * (by == "experience"),
    )

    def answer(table: pd.DataFrame, unit: str) -> Finding:
        spans = table.groupby("action")["estimate"].agg(lambda shares: shares.max() - shares.min())
        found = [
            extremes(label, table[table["action"] == a], unit) for a in spans.nlargest(5).index
        ]
        best = next((each for each in found if each.kind == "clear"), None)
        widest = found[0]
        if widest.kind == "level":
            widest = widest._replace(text=f"{widest.text[:-1]} for {spans.idxmax()}.")
        return best or widest

    return Inquiry(f"Do choices change with {by}?", measure, "share", answer, needs, by, "action")


def _slowest(label: str) -> Callable[[pd.DataFrame, str], Finding]:
    return partial(extremes, label, words="slowest quickest")


def _seat_by_seat(table: pd.DataFrame, unit: str) -> Finding:
    """How much more play it would take is for the card on the first and last seats to say."""
    return against("seat {position}", table, unit, fair="fair")._replace(wanted=None)


def _by_version(
    question: str,
    measure: Callable[[Frames], pd.DataFrame],
    sentence: str,
    needs: str,
    unit: str = "share",
) -> Inquiry:
    return Inquiry(question, measure, unit, partial(level, sentence), needs, "version")


PAGES = {
    "Timing": {
        "length": Inquiry(
            "How long is a deal, against the author’s 7 minutes?",
            timing.deal_length,
            "time",
            partial(level, "a deal takes {value} with {players} players"),
            "a finished, timed deal",
            "players",
            "source",
            timing.AUTHORS_SECONDS,
        ),
        "rounds": Inquiry(
            "Which round takes longest?",
            timing.time_by_round,
            "time",
            _slowest("round {round}"),
            "timed rounds",
            "round",
            "source",
        ),
        "phases": Inquiry(
            "Of the phases that were timed, which takes longest?",
            timing.time_by_phase,
            "time",
            _slowest("the {phase} phase"),
            TIMED,
            "phase",
            "source",
        ),
        "turns": Inquiry(
            "Which moves take the most thought?",
            timing.time_by_action,
            "time",
            _slowest("{action}"),
            "timed turns",
            "action",
            "source",
        ),
        "practice": Inquiry(
            "Does the time a player adds to a deal fall as the night goes on?",
            timing.time_by_practice,
            "time",
            _slowest("deal {deal_of_the_night}"),
            "timed deals without bots",
            "deal_of_the_night",
            "source",
        ),
        "experience": Inquiry(
            "Are experienced players quicker?",
            timing.time_by_experience,
            "time",
            _slowest("a card action by “{experience}” players"),
            "timed turns and players’ experience",
            "experience",
            "source",
        ),
        "waiting": Inquiry(
            "How long does a player wait in a deal?",
            timing.waiting,
            "time",
            partial(extremes, "time on {spent}", words="longest shortest"),
            TIMED + ", without bots",
            "spent",
            "source",
        ),
    },
    "Choices": {
        "actions": Inquiry(
            "How often is each action chosen, when it is legal?",
            choices.action_shares,
            "share",
            partial(extremes, "{action}"),
            MOVES,
            "action",
            "version",
        ),
        "by round": _shares("round", "{action} in round {round}"),
        "by seat": _shares("seat", "{action} from seat {seat}"),
        "by experience": _shares("experience", "{action} by “{experience}” players"),
        "uses": Inquiry(
            "On oneself or on another: what does nobody use?",
            choices.action_uses,
            "share",
            partial(rarest, "{use}"),
            "card actions",
            "use",
            "version",
        ),
        "mix": Inquiry(
            "What share of all card actions is each, sheets included?",
            choices.action_mix,
            "share",
            partial(rarest, "{action}"),
            "card actions",
            "action",
        ),
        "attacks": Inquiry(
            "Who attacks whom?",
            choices.attacks,
            "count",
            partial(commonest, "{attacker} on {target}"),
            "a remove on another player",
            "target",
            "attacker",
        ),
        "openings": Inquiry(
            "How big are opening piles?",
            choices.opening_sizes,
            "share",
            partial(extremes, "a pile of {cards}", words="commonest rarest"),
            OPENINGS,
            "cards",
            "version",
        ),
        "locks": _by_version(
            "How often is the lock used?", choices.lock_rate, "{value} of openings lock", OPENINGS
        ),
        "lock results": Inquiry(
            "Does the lock pay?",
            choices.lock_results,
            "points",
            partial(against, "a player who {opening}"),
            "openings and winners",
            "opening",
            "version",
            0,
        ),
        "sequences": Inquiry(
            "Which runs of actions are common?",
            choices.sequences,
            "share",
            partial(level, "{sequence} is the commonest, at {value}"),
            "card actions with their seats",
            "sequence",
        ),
        "betting": Inquiry(
            "How often do players fold, bet and raise, when they can?",
            choices.betting,
            "share",
            partial(extremes, "{action} in round {round}"),
            MOVES,
            "round",
            "action",
        ),
    },
    "Balance": {
        "seats": Inquiry(
            "Is the first or the last seat favoured?",
            balance.seat_advantage,
            "points",
            partial(against, "the {seat}"),
            WINNERS,
            "seat",
            "version",
            0,
        ),
        "wins": Inquiry(
            "How often does each seat win, against a fair share?",
            balance.wins_by_seat,
            "share",
            _seat_by_seat,
            WINNERS,
            "position",
            "version",
        ),
        "hands": Inquiry(
            "Which hands win showdowns?",
            balance.winning_hands,
            "share",
            partial(extremes, "{hand}", words="commonest rarest"),
            "shown hands",
            "hand",
            "version",
        ),
        "folds": _by_version(
            "How many deals end by folds?",
            balance.ended_by_folds,
            "{value} of deals end without a showdown",
            MOVES,
        ),
        "luck": _by_version(
            "How often does the best dealt hand win?",
            balance.best_dealt_wins,
            "the best dealt hand wins {value} of deals",
            CARDS,
        ),
        "leads": _by_version(
            "How often does the lead change?",
            balance.lead_changes,
            "the lead changes {value} times in a deal that is shown down",
            CARDS,
            "number",
        ),
        "comebacks": _by_version(
            "Can you come back in the last round?",
            balance.comebacks,
            "{value} of showdowns are won from behind",
            CARDS,
        ),
        "kingmaking": _by_version(
            "Do last attacks hand the win to a third player?",
            balance.kingmaking,
            "a last-round attack does so in {value} of the deals that have one",
            CARDS + ", and three players",
        ),
        "deck": Inquiry(
            "How often does the deck run out?",
            balance.deck_runs_out,
            "share",
            partial(level, "with {players} players it runs out in {value} of deals"),
            CARDS,
            "players",
            "version",
        ),
    },
    "Feedback": {
        "ratings": Inquiry(
            "How do players rate it?",
            opinions.ratings,
            "rating",
            partial(extremes, "“{question}”"),
            "ratings",
            "question",
        ),
        "by length": Inquiry(
            "Are long deals enjoyed less?",
            opinions.ratings_by_length,
            "rating",
            partial(extremes, "enjoyment of deals of {length}"),
            "ratings and timed deals",
            "length",
            "of",
        ),
        "by winning": Inquiry(
            "Do only winners enjoy it?",
            opinions.ratings_by_winning,
            "rating",
            partial(extremes, "enjoyment by {result}"),
            "ratings by named players, and winners",
            "result",
            "of",
        ),
        "favourites": Inquiry(
            "Which actions do players like, and find useless?",
            opinions.favourite_actions,
            "share",
            partial(most_named, "{action} as “{topic}”"),
            "answers to the questionnaire",
            "action",
            "topic",
        ),
        "trouble": Inquiry(
            "In which phase do players get stuck?",
            opinions.trouble,
            "count",
            partial(commonest, "“{stamp}” in the {phase} phase"),
            "stamps from the recorder",
            "phase",
            "stamp",
        ),
        "trouble after": Inquiry(
            "After which move do they get stuck?",
            partial(opinions.trouble, by="action"),
            "count",
            partial(commonest, "“{stamp}” after {action}"),
            "stamps from the recorder",
            "action",
            "stamp",
        ),
    },
}
INQUIRIES = {key: inquiry for page in PAGES.values() for key, inquiry in page.items()}
