"""The columns of each frame, with their meanings. Unknown is NaN for a number and None for text.

Yes or no is 1 or 0 where it can be unknown.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import nan
from typing import Annotated as Means
from typing import Any, NamedTuple

from engine.trinity import Rules

_Session = Means[str, "The playtest's id"]
_Deal = Means[str, "The deal's id"]
_Player = Means[str | None, "The player's id, the same all evening"]
_Seat = Means[float, "Place in the deal's order of play, from 1; the dealer is last"]
_Source = Means[str, "screen, table, sheet, simulation, or example (which is made up)"]
_Version = Means[str, "The name of the rules version; the same rules always have the same one"]
_Rules = Means[str | None, "The rule options as JSON; any that is left out has its standard value"]
_Phase = Means[str, "opening, cards, betting or showdown"]


class SessionRow(NamedTuple):
    session: _Session
    name: Means[str, "The playtest's name"]
    date: Means[str | None, "The day it was held"]
    place: Means[str | None, "Where it was held"]
    source: _Source
    version: Means[str, "The name that it gave its rules version"]
    rules: _Rules
    purpose: Means[str | None, "What the version is meant to test"]


class PlayerRow(NamedTuple):
    session: _Session
    player: _Player
    name: Means[str | None, "Empty in an export without names"]
    experience: Means[str | None, "Has played before: new (never), some or regular"]


class DealRow(NamedTuple):
    deal: _Deal
    session: _Session
    source: _Source
    version: _Version
    rules: _Rules
    number: Means[int, "Its place among its table's deals, from 1"]
    players: Means[float, "Players dealt in"]
    people: Means[float, "How many of them were not bots"]
    finished: Means[bool, "Whether it was played to the end"]
    group: Means[str, "Deals that are not independent share this: a playtest, or a bots' shuffle"]
    started: Means[float, "When it was dealt, in UTC"] = nan
    seconds: Means[float, "Its length, without pauses, bots' turns or time-outs"] = nan
    ended_by: Means[str | None, "showdown or folds, in a version that has betting"] = None
    winning_hand: Means[str | None, "The winning category at a showdown"] = None
    pot: Means[float, "Chips staked, or paid for actions"] = nan
    lead_changes: Means[float, "Times the best cards changed hands, round to round"] = nan
    comeback: Means[float, "1 if the showdown's winner trailed before the last round"] = nan
    kingmaker: Means[float, "1 if a last-round attack handed the win to a third player"] = nan
    luck_gap: Means[
        float, "Whether the best dealt hand won, less whether it would at draw poker"
    ] = nan
    deck_out: Means[float, "1 if the deck ran out"] = nan
    notes: Means[str | None, "What the recorder or the sheet noted"] = None
    opening_seconds: Means[float, "People's time in the openings, if all of it was timed"] = nan
    cards_seconds: Means[float, "The same, for card actions"] = nan
    betting_seconds: Means[float, "The same, for betting"] = nan
    moves: Means[float, "How many moves were made, if every one was recorded"] = nan


PHASES = ("opening", "cards", "betting")
STAND_IN = "stand-in"


class SeatRow(NamedTuple):
    deal: _Deal
    player: _Player
    seat: _Seat
    bot: Means[
        str | None, "The kind of bot, or stand-in if one made any of a person's moves; else empty"
    ] = None
    won: Means[float, "Share of the win: 1, 0, or a part in a tie"] = nan
    chips: Means[float, "Chips gained or lost"] = nan
    bought_in: Means[bool, "Whether they began with a new stack"] = False
    hand: Means[str | None, "The category shown"] = None
    best_dealt: Means[float, "Share of having been dealt the best hand"] = nan
    opening: Means[float, "Cards in their opening pile"] = nan
    locked: Means[float, "1 if they locked"] = nan
    folded: Means[float, "1 if they folded"] = nan
    hit_early: Means[float, "1 if another player removed from their pile in round 1"] = nan
    lost_top: Means[float, "1 if another player removed their opening pile's top card"] = nan
    lost_bottom: Means[float, "1 if another player removed its bottom card"] = nan
    own_seconds: Means[float, "Time on their own turns"] = nan
    waited: Means[float, "Seconds of other people's turns, while neither locked nor folded"] = nan
    waited_locked: Means[float, "The same, while locked"] = nan
    waited_folded: Means[float, "The same, after folding"] = nan


class ActionRow(NamedTuple):
    deal: _Deal
    number: Means[int, "Its place among the deal's moves, from 1"]
    round: Means[float, "From 1; 0 for an opening"]
    phase: _Phase
    seat: _Seat
    player: _Player
    by: Means[str, "person, bot or timeout"]
    action: Means[str, "open; a card action such as swap; or check, bet, call, raise or fold"]
    legal: Means[str | None, "The kinds of move that were legal"] = None
    target: Means[float, "The seat acted on"] = nan
    target_player: Means[str | None, "The id of the player acted on"] = None
    cards: Means[float, "How many cards it moved from the hand"] = nan
    amount: Means[float, "Chips called or paid for an action, or the total bet or raised to"] = nan
    began: Means[float, "When the turn began, in UTC"] = nan
    ended: Means[float, "When the move was made, in UTC"] = nan
    seconds: Means[float, "The turn's length, without pauses"] = nan
    warning: Means[str | None, "How it broke the rules, at a real table"] = None


class RoundRow(NamedTuple):
    deal: _Deal
    round: Means[int, "From 1; 0 for the openings"]
    seconds: Means[float, "People's time in it"]


class StampRow(NamedTuple):
    deal: _Deal
    stamp: Means[str, "confused, rules question or great moment"]
    round: Means[float, "From 1; 0 for the openings"]
    phase: Means[str | None, "opening, cards, betting, either, showdown or after the deal"]
    action: Means[str | None, "The move that came just before it, if one did"]
    at: Means[float, "When, in UTC"]
    note: Means[str | None, "The recorder's words"]


class AnswerRow(NamedTuple):
    session: _Session
    player: Means[str | None, "Who answered; empty for a whole table's rating of a deal"]
    deal: Means[str | None, "The deal, for a rating of one deal"]
    topic: Means[str, "What the question is about, such as enjoyment"]
    question: Means[str, "The wording that was asked"]
    kind: Means[str, "rating, action, choice or text; each ticked box is one choice"]
    rating: Means[float, "From 1 (least) to 5 (most); another scale is mapped onto that linearly"]
    text: Means[str | None, "The action or option chosen, or the words written"]
    at: Means[float, "When it was sent, in UTC"]
    given: Means[str | None, "A rating as it was given, or an action as it was spelt"] = None
    scale: Means[str | None, "A rating's own scale, from least to most"] = None
    version: Means[str | None, "The rules version that it is about"] = None


@dataclass
class StreamRows:
    """The rows that one stream gives."""

    deals: list[DealRow] = field(default_factory=list)
    seats: list[SeatRow] = field(default_factory=list)
    actions: list[ActionRow] = field(default_factory=list)
    rounds: list[RoundRow] = field(default_factory=list)
    stamps: list[StampRow] = field(default_factory=list)


ROW_TYPES = {
    "deals": DealRow,
    "seats": SeatRow,
    "actions": ActionRow,
    "rounds": RoundRow,
    "stamps": StampRow,
}
"""The frames that come from streams of play."""
ALL_ROW_TYPES = {"sessions": SessionRow, "players": PlayerRow, **ROW_TYPES, "answers": AnswerRow}
MOMENTS = ("started", "began", "ended", "at")
"""Columns that are seconds since 1970 in a row, and timestamps in a frame."""


def phases_of(rules: Rules) -> list[str]:
    """Those of ``PHASES`` that take any time under these rules."""
    is_played = {"opening": True, "cards": rules.has_card_turns, "betting": rules.has_betting}
    return [phase for phase in PHASES if is_played[phase]]


def phase_columns(seconds: Mapping[str, float]) -> dict[str, Any]:
    """The columns of a deal that hold these phases' seconds."""
    return {f"{phase}_seconds": round(total, 3) for phase, total in seconds.items()}


def or_nan(number: float | None) -> float:
    return nan if number is None else number
