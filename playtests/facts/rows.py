"""The columns of each frame. An unknown number is NaN, and unknown text is None."""

from dataclasses import dataclass, field
from math import nan
from typing import NamedTuple

from engine.trinity.moves import CARD_ACTIONS, CHIP_ACTIONS

PHASE_OF = (
    {"open": "opening"}
    | dict.fromkeys(CARD_ACTIONS, "cards")
    | dict.fromkeys(CHIP_ACTIONS, "betting")
)


class DealRow(NamedTuple):
    deal: str
    session: str
    source: str
    version: str
    rules: str | None
    number: int
    players: float
    people: float
    finished: bool
    started: float = nan
    seconds: float = nan
    ended_by: str | None = None
    winning_hand: str | None = None
    pot: float = nan


class SeatRow(NamedTuple):
    deal: str
    player: str
    seat: float
    bot: str | None = None
    won: float = nan
    chips: float = nan
    bought_in: bool = False


class ActionRow(NamedTuple):
    deal: str
    number: int
    round: float
    phase: str
    seat: float
    player: str | None
    by: str
    action: str
    legal: str | None = None
    target: float = nan
    target_player: str | None = None
    cards: float = nan
    amount: float = nan
    began: float = nan
    ended: float = nan
    seconds: float = nan


class RoundRow(NamedTuple):
    deal: str
    round: int
    seconds: float


@dataclass
class Facts:
    """The rows that one stream gives."""

    deals: list[DealRow] = field(default_factory=list)
    seats: list[SeatRow] = field(default_factory=list)
    actions: list[ActionRow] = field(default_factory=list)
    rounds: list[RoundRow] = field(default_factory=list)


ROW_TYPES = {"deals": DealRow, "seats": SeatRow, "actions": ActionRow, "rounds": RoundRow}


def or_nan(number: float | None) -> float:
    return nan if number is None else number
