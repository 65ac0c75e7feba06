"""The data frames that all analysis starts from."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Any

import pandas as pd

from playtests.frames.rows import STAND_IN

POOLED = "All versions"
SEVERAL = "Several versions"
"""What a questionnaire is about, if its playtest played more than one."""


@dataclass(frozen=True, repr=False, eq=False)
class Frames:
    sessions: pd.DataFrame
    players: pd.DataFrame
    deals: pd.DataFrame
    seats: pd.DataFrame
    actions: pd.DataFrame
    rounds: pd.DataFrame
    stamps: pd.DataFrame
    answers: pd.DataFrame

    def where(
        self,
        *,
        source: str | None = None,
        version: str | None = None,
        players: int | None = None,
        since: date | str | None = None,
        until: date | str | None = None,
        session: str | Collection[str] | None = None,
    ) -> "Frames":
        """Only the play that matches. Feedback stays if any of its playtest's deals does."""
        sessions, deals, answers = self.sessions, self.deals, self.answers
        if since:
            sessions = sessions[sessions["date"] >= pd.Timestamp(since)]
        if until:
            sessions = sessions[sessions["date"] <= pd.Timestamp(until)]
        if session:
            chosen = [session] if isinstance(session, str) else session
            sessions = sessions[sessions["session"].isin(chosen)]
        if source:
            deals = deals[deals["source"] == source]
            sessions = sessions[_has(sessions, deals) | (sessions["source"] == source)]
        if version:
            names = self._versions_called(version)
            deals = deals[deals["version"].isin(names)]
            answers = answers[answers["version"].isin(names)]
            was_planned = (sessions["version"] == version) & ~_has(sessions, self.deals)
            sessions = sessions[_has(sessions, deals) | _has(sessions, answers) | was_planned]
        if players:
            deals = deals[deals["players"] == players]
            sessions = sessions[_has(sessions, deals)]
        if (len(sessions), len(deals), len(answers)) == self._sizes:
            return self
        return self._narrowed(sessions, deals, answers)

    def nothing(self) -> "Frames":
        """The same columns, with no rows."""
        return self._narrowed(self.sessions[:0], self.deals[:0], self.answers[:0])

    @property
    def _sizes(self) -> tuple[int, int, int]:
        return len(self.sessions), len(self.deals), len(self.answers)

    def _versions_called(self, name: str) -> list[str]:
        """A playtest may have had its own name for rules that go by another here."""
        if name in self.versions:
            return [name]
        rules = self.sessions.loc[self.sessions["version"] == name, "rules"]
        return list(self.deals.loc[self.deals["rules"].isin(rules), "version"].unique())

    def _narrowed(
        self, sessions: pd.DataFrame, deals: pd.DataFrame, answers: pd.DataFrame
    ) -> "Frames":
        ids = sessions["session"]
        deals = deals[deals["session"].isin(ids)]
        is_of_these = answers["deal"].isna() | answers["deal"].isin(deals["deal"].tolist())
        return Frames(
            sessions=sessions,
            players=self.players[self.players["session"].isin(ids)],
            deals=deals,
            seats=rows_of(self.seats, deals),
            actions=rows_of(self.actions, deals),
            rounds=rows_of(self.rounds, deals),
            stamps=rows_of(self.stamps, deals),
            answers=answers[answers["session"].isin(ids) & is_of_these],
        )

    def pooled(self) -> "Frames":
        """The same play as one version, which is how to ask a measure to mix versions."""
        deals = self.deals.assign(version=POOLED).astype({"version": "category"})
        return replace(self, deals=deals, answers=self.answers.assign(version=POOLED))

    @cached_property
    def versions(self) -> list[str]:
        """The versions that were played or answered about, the most played first."""
        deals = self.deals["version"].value_counts().to_dict()
        by_play = sorted(self.deals["version"].unique(), key=lambda name: -deals[name])
        return list(dict.fromkeys((*by_play, *self.answers["version"].dropna().unique())))

    @cached_property
    def finished(self) -> pd.DataFrame:
        return self.deals if self.deals["finished"].all() else self.deals[self.deals["finished"]]

    @cached_property
    def is_simulation(self) -> bool:
        return bool(len(self.deals) and (self.deals["source"] == "simulation").all())

    @property
    def is_example(self) -> bool:
        return bool((self.sessions["source"] == "example").any())

    @property
    def choices(self) -> pd.DataFrame:
        """The moves that count as choices: people's, in finished deals; bots' in a simulation."""
        return self.choices_with(*self.actions.columns)

    def choices_with(self, *columns: str) -> pd.DataFrame:
        """Only these columns of ``choices``, which spares copying the rest."""
        moves = self.actions[list(columns)]
        return moves if self._is_choice.all() else moves[self._is_choice]

    @cached_property
    def _is_choice(self) -> "pd.Series[bool]":
        is_theirs = self.actions["by"] == ("bot" if self.is_simulation else "person")
        return is_theirs & self.of_deal(self.actions, "finished")

    @cached_property
    def card_choices(self) -> pd.DataFrame:
        """The choices that are card actions."""
        who = ["deal", "round", "seat", "player"]
        what = ["action", "legal", "target", "target_player", "seconds"]
        return self.actions.loc[self._is_choice & (self.actions["phase"] == "cards"), who + what]

    @cached_property
    def playing_seats(self) -> pd.DataFrame:
        """People's seats in finished deals; bots' in a simulation."""
        is_theirs = self.seats["bot"].notna() == self.is_simulation
        counts = is_theirs & self.of_deal(self.seats, "finished")
        return self.seats if counts.all() else self.seats[counts]

    @property
    def responses(self) -> pd.DataFrame:
        """The answers to the questionnaire, without the ratings of single deals."""
        return self.answers[self.answers["deal"].isna()]

    def of_deal(self, rows: pd.DataFrame, column: str) -> "pd.Series[Any]":
        """A column of ``deals``, for each of these rows."""
        places = self._deal_ids.get_indexer(pd.Index(rows["deal"]))
        values = self.deals[column].array.take(places, allow_fill=True)
        return pd.Series(values, rows.index, name=column, copy=False)

    @cached_property
    def _deal_ids(self) -> "pd.Index[Any]":
        return pd.CategoricalIndex(self.deals["deal"])

    @property
    def group_noun(self) -> str:
        return "shuffle" if self.is_simulation else "playtest"

    def group_of(self, rows: pd.DataFrame) -> "pd.Series[Any]":
        """Rows that are not independent share this: a playtest, or a bots' shuffle."""
        if "session" in rows and not self.is_simulation:
            return rows["session"]
        return self.of_deal(rows, "group")

    def name(self, player: object) -> str:
        _, is_chair, chair = str(player).partition("-chair-")
        return self._names.get(player) or (f"Chair {chair}" if is_chair else "Someone")

    @cached_property
    def _names(self) -> dict[object, str]:
        bots = self.seats[["player", "bot"]].dropna().drop_duplicates()
        names = {player: f"Bot ({bot})" for player, bot in bots.to_numpy() if bot != STAND_IN}
        return names | dict(self.players[["player", "name"]].dropna().to_numpy())

    def __repr__(self) -> str:
        return f"<Frames: {len(self.sessions):,} playtests, {len(self.deals):,} deals>"


def rows_of(rows: pd.DataFrame, deals: pd.DataFrame) -> pd.DataFrame:
    """The rows that belong to these deals."""
    places = pd.CategoricalIndex(deals["deal"]).get_indexer(pd.Index(rows["deal"]))
    return rows.loc[places >= 0]


def versions_played(deals: pd.DataFrame) -> "pd.Series[str]":
    """For each playtest that has deals, their version."""
    played = deals[["session", "version"]].drop_duplicates().astype("str")
    is_mixed = played["session"].duplicated(keep=False)
    played = played.assign(version=played["version"].mask(is_mixed, SEVERAL)).drop_duplicates()
    return played.set_index("session")["version"]


def _has(sessions: pd.DataFrame, rows: pd.DataFrame) -> "pd.Series[bool]":
    return sessions["session"].isin(rows["session"].unique().tolist())
