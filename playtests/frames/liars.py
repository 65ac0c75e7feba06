"""The frames of Liar's Poker: from classes, playtests' rooms and practice alike."""

from dataclasses import dataclass
from random import SystemRandom
from typing import Annotated as Means
from typing import Any, NamedTuple, get_type_hints

import pandas as pd

from engine.games import game_of
from sessions.session import Session
from sessions.store.log import Log, StreamInfo
from sessions.tables.table import Table


class GameRow(NamedTuple):
    game: Means[str, "The game's id"]
    session: Means[str, "The id of the class, playtest or practice"]
    players: Means[int, "Seats at the table"]
    rounds: Means[int, "Rounds that were played out"]
    finished: Means[bool, "Whether it was played to the end"]
    jokers: Means[int, "Jokers in the pack"]
    stacked: Means[
        bool, "Whether a lesson stacked the pack, so that a fair pack's odds do not hold"
    ]


class ClaimRow(NamedTuple):
    game: Means[str, "The game's id"]
    session: Means[str, "The id of the class, playtest or practice"]
    round: Means[int, "From 1"]
    turn: Means[int, "Its place among the round's claims; 1 opens, with a fresh hand"]
    player: Means[str, "Who claimed"]
    by: Means[str, "person, bot or timeout"]
    claim: Means[str, "In words"]
    category: Means[str, "The kind of hand that was claimed"]
    true: Means[bool, "Whether the cards bore it out"]
    hand: Means[str, "The kind of hand that was held"]
    forced: Means[bool, "Whether no true claim was high enough"]
    drew: Means[float, "Cards drawn before it; empty for an opening claim"]
    chance: Means[float, "That five fresh cards bear it out; empty if the pack was stacked"]
    called: Means[bool, "Whether the next player called it a lie"]
    answerer: Means[str, "Who accepted it or called"]
    answered_by: Means[str, "person, bot or timeout"]
    stacked: Means[bool, "Whether a lesson stacked the pack"]


TableRows = tuple[list[GameRow], list[ClaimRow]]


@dataclass(frozen=True, repr=False, eq=False)
class LiarsFrames:
    sessions: pd.DataFrame
    players: pd.DataFrame
    games: pd.DataFrame
    claims: pd.DataFrame

    def where(self, *, session: str | None = None) -> "LiarsFrames":
        if not session:
            return self
        frames = self.sessions, self.players, self.games, self.claims
        return LiarsFrames(*(frame[frame["session"] == session] for frame in frames))

    group_noun = "player"

    def group_of(self, rows: pd.DataFrame) -> "pd.Series[Any]":
        """A player's claims share their habits, so they are not independent."""
        return rows["player"]

    def anonymous_claims(self) -> pd.DataFrame:
        """With numbers in place of every id. Players are numbered at random, afresh each time."""
        claims = self.claims
        people = list({*claims["player"], *claims["answerer"]})
        SystemRandom().shuffle(people)
        numbers = {player: number for number, player in enumerate(people, 1)}
        return claims.assign(
            **{column: pd.factorize(claims[column])[0] + 1 for column in ("game", "session")},
            **{column: claims[column].map(numbers) for column in ("player", "answerer")},
        )

    def __repr__(self) -> str:
        return f"<LiarsFrames: {len(self.games):,} games, {len(self.claims):,} claims>"


def read_liars(log: Log, kept: dict[StreamInfo, TableRows] | None = None) -> LiarsFrames:
    """``kept`` saves a live page from replaying the tables that have not moved."""
    kept = {} if kept is None else kept
    with log.transaction("DEFERRED"):
        streams = log.streams("liars")
        tables = {
            info: kept.get(info) or _table_rows(Table(log, info.id), info) for info in streams
        }
        sessions = [Session(log, each) for each in dict.fromkeys(info.session for info in streams)]
        players = [(s.id, player, name) for s in sessions for player, name in s.names().items()]
        merged_into = {old: new for old, new, _ in log.aliases.all()}
    kept.clear()
    kept.update(tables)
    claims = _frame(ClaimRow, [row for _, rows in tables.values() for row in rows])
    if merged_into:
        for column in ("player", "answerer"):
            claims[column] = claims[column].map(lambda each: merged_into.get(each, each))
    about = [(each.id, each.name, each.kind, each.day) for each in sessions]
    return LiarsFrames(
        pd.DataFrame(about, columns=["session", "name", "kind", "date"]),
        pd.DataFrame(players, columns=["session", "player", "name"], dtype="str"),
        _frame(GameRow, [row for rows, _ in tables.values() for row in rows]),
        claims,
    )


def _frame(row: type[NamedTuple], rows: list[GameRow] | list[ClaimRow]) -> pd.DataFrame:
    kinds = {name: "str" if kind is str else kind for name, kind in get_type_hints(row).items()}
    return pd.DataFrame(rows, columns=list(kinds)).astype(kinds)


def _table_rows(table: Table, info: StreamInfo) -> TableRows:
    """The game says what was claimed, and the log says by whom."""
    games, claims = [], []
    for number, deal in enumerate(table.deals, 1):
        ids: dict[str, Any] = {"game": table.deal_id(number), "session": info.session}
        rows = game_of(table.rules).rows(deal.states())
        games.append(GameRow(**ids, **rows.deal))
        claims += [
            ClaimRow(
                **ids,
                **claim,
                player=made.body["player"],
                by=made.body["by"],
                answerer=answer.body["player"],
                answered_by=answer.body["by"],
            )
            for claim, made, answer in zip(rows.moves, deal.moves, deal.moves[1:], strict=False)
            if claim
        ]
    return games, claims
