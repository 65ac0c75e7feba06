"""The data frames that all analysis starts from."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from playtests.facts.rows import ROW_TYPES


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
        session: str | None = None,
    ) -> "Frames":
        """Only the play that matches. Feedback stays if any of its playtest's deals does."""
        sessions, deals = self.sessions, self.deals
        if since:
            sessions = sessions[sessions["date"] >= pd.Timestamp(since)]
        if until:
            sessions = sessions[sessions["date"] <= pd.Timestamp(until)]
        if session:
            sessions = sessions[sessions["session"] == session]
        deals = deals[deals["session"].isin(sessions["session"])]
        for column, wanted in (("source", source), ("version", version), ("players", players)):
            if wanted:
                deals = deals[deals[column] == wanted]
                matches = sessions[column] == wanted if column in sessions else False
                sessions = sessions[sessions["session"].isin(deals["session"].unique()) | matches]
        if len(sessions) == len(self.sessions) and len(deals) == len(self.deals):
            return self
        ids, answers = sessions["session"], self.answers
        of_these = answers["deal"].isna() | answers["deal"].isin(deals["deal"].astype("str"))
        return Frames(
            sessions=sessions,
            players=self.players[self.players["session"].isin(ids)],
            answers=answers[answers["session"].isin(ids) & of_these],
            **{name: getattr(self, name)[among(getattr(self, name), deals)] for name in ROW_TYPES},
        )

    @cached_property
    def finished(self) -> pd.DataFrame:
        return self.deals[self.deals["finished"]]

    @cached_property
    def is_simulation(self) -> bool:
        return bool(len(self.deals) and (self.deals["source"] == "simulation").all())

    @cached_property
    def choices(self) -> pd.DataFrame:
        """The moves that count as choices: people's, in finished deals; bots' in a simulation."""
        chosen = self.actions["by"] == ("bot" if self.is_simulation else "person")
        wanted = among(self.actions, self.finished) & chosen.to_numpy()
        return self.actions if wanted.all() else self.actions[wanted]

    @cached_property
    def responses(self) -> pd.DataFrame:
        """The answers to the questionnaire, without the ratings of single deals."""
        return self.answers[self.answers["deal"].isna()]

    def of_deal(self, rows: pd.DataFrame, column: str) -> "pd.Series[Any]":
        """A column of ``deals``, for each of these rows."""
        place = np.zeros(len(self.deals["deal"].cat.categories), np.int32)
        place[self.deals["deal"].cat.codes] = np.arange(len(self.deals))
        return pd.Series(self.deals[column].array.take(place[rows["deal"].cat.codes]), rows.index)

    def __repr__(self) -> str:
        return f"<Frames: {len(self.sessions):,} playtests, {len(self.deals):,} deals>"


def among(rows: pd.DataFrame, deals: pd.DataFrame) -> NDArray[np.bool_]:
    """Which rows belong to these deals."""
    wanted = np.zeros(len(deals["deal"].cat.categories), bool)
    wanted[deals["deal"].cat.codes] = True
    return wanted[rows["deal"].cat.codes.to_numpy()]
