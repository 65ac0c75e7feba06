"""The data frames that all analysis starts from."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, fields
from datetime import date
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from playtests.frames.answers import CodedAnswers, as_text
from playtests.frames.rows import STAND_IN
from sessions.versions import Version, rules_in


class _OnDemand:
    """A field that may be given as a function, which is called when its frame is first used."""

    def __set_name__(self, _: type, name: str) -> None:
        self._name = name

    def __set__(self, frames: "Frames", given: pd.DataFrame | Callable[[], pd.DataFrame]) -> None:
        vars(frames)[self._name] = given

    def __get__(self, frames: "Frames | None", _: type) -> pd.DataFrame:
        if frames is None:
            raise AttributeError(self._name)  # which tells the dataclass that it has no default
        held: pd.DataFrame = vars(frames)[self._name]
        if callable(held):
            held = vars(frames)[self._name] = held()
        return held


@dataclass(frozen=True, repr=False, eq=False)
class Frames:
    sessions: _OnDemand = _OnDemand()
    players: _OnDemand = _OnDemand()
    deals: _OnDemand = _OnDemand()
    seats: _OnDemand = _OnDemand()
    actions: _OnDemand = _OnDemand()
    rounds: _OnDemand = _OnDemand()
    stamps: _OnDemand = _OnDemand()
    answers: _OnDemand = _OnDemand()

    def __getstate__(self) -> dict[str, pd.DataFrame]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def coded_answers(self) -> CodedAnswers:
        """Once ``answers`` has been handed out it may be edited, so these then follow it."""
        held = vars(self)["answers"]
        return held if isinstance(held, CodedAnswers) else CodedAnswers.of(held)

    @cached_property
    def tallies(self) -> pd.DataFrame:
        """How often each card action was chosen in each deal, and by whom."""
        chosen = self.actions.loc[self.actions["phase"] == "cards", ["deal", "by", "action"]]
        grouped = chosen.astype({"action": "category"}).groupby([*chosen], observed=True)
        return grouped.size().reset_index(name="times")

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
        sessions, deals = self.sessions, self.deals
        if version and "=" in version and not (deals["version"] == version).any():
            # A sweep's versions are named in words, and still answer to "rounds=2".
            swept = (rules_in(each) for each in deals["rules"].dropna().unique())
            names = {Version.of(rules).name: Version.worded(rules).name for rules in swept}
            version = names.get(version, version)
        if since:
            sessions = sessions[sessions["date"] >= pd.Timestamp(since)]
        if until:
            sessions = sessions[sessions["date"] <= pd.Timestamp(until)]
        if session:
            sessions = sessions[
                sessions["session"].isin([session] if isinstance(session, str) else session)
            ]
        deals = deals[deals["session"].isin(sessions["session"])]
        for column, wanted in (("source", source), ("version", version), ("players", players)):
            if wanted:
                deals = deals[deals[column] == wanted]
                matches = sessions[column] == wanted if column in sessions else False
                sessions = sessions[sessions["session"].isin(deals["session"].unique()) | matches]
        if len(sessions) == len(self.sessions) and len(deals) == len(self.deals):
            return self
        ids = sessions["session"]
        return assembled(
            self._of(deals, "tallies"),
            sessions=sessions,
            players=lambda: self.players[self.players["session"].isin(ids)],
            deals=deals,
            answers=self.coded_answers.within(ids, deals["deal"]),
            **{
                name: partial(self._of, deals, name)
                for name in ("seats", "actions", "rounds", "stamps")
            },
        )

    def _of(self, deals: pd.DataFrame, name: str) -> pd.DataFrame:
        rows: pd.DataFrame = getattr(self, name)
        return rows[among(rows, deals)]

    @cached_property
    def finished(self) -> pd.DataFrame:
        return self.deals if self.deals["finished"].all() else self.deals[self.deals["finished"]]

    @cached_property
    def deals_played(self) -> "pd.Series[int]":
        """The finished deals of each playtest."""
        counts = self.finished["session"].value_counts()
        return counts.set_axis(counts.index.astype("str"))

    @cached_property
    def is_simulation(self) -> bool:
        return bool(len(self.deals) and (self.deals["source"] == "simulation").all())

    @property
    def is_example(self) -> bool:
        return bool((self.sessions["source"] == "example").any())

    @cached_property
    def choices(self) -> pd.DataFrame:
        """The moves that count as choices: people's, in finished deals; bots' in a simulation."""
        return self.actions if self._chosen.all() else self.actions[self._chosen]

    @cached_property
    def _chosen(self) -> NDArray[np.bool_]:
        theirs = self.actions["by"] == ("bot" if self.is_simulation else "person")
        return among(self.actions, self.finished) & theirs.to_numpy(bool)

    @cached_property
    def responses(self) -> pd.DataFrame:
        """The answers to the questionnaire, without the ratings of single deals."""
        return as_text(self.coded_answers.responses)

    @cached_property
    def card_choices(self) -> pd.DataFrame:
        columns = [
            "deal",
            "round",
            "seat",
            "player",
            "action",
            "legal",
            "target",
            "target_player",
            "seconds",
        ]
        return self.actions.loc[self._chosen & (self.actions["phase"] == "cards"), columns]

    @cached_property
    def card_tally(self) -> pd.DataFrame:
        """For each of ``deals``, how often each card action was chosen in it."""
        theirs = self.tallies["by"] == ("bot" if self.is_simulation else "person")
        tallies = self.tallies[among(self.tallies, self.finished) & theirs]
        action = tallies["action"].cat.remove_unused_categories().cat
        counts = np.zeros((len(self.deals), len(action.categories)), np.int32)
        counts[self.places(tallies), action.codes] = tallies["times"]
        return pd.DataFrame(counts, columns=action.categories)

    @cached_property
    def playing_seats(self) -> pd.DataFrame:
        """People's seats in finished deals; bots' in a simulation."""
        counts = self.seats["bot"].notna() == self.is_simulation
        chosen = among(self.seats, self.finished) & counts
        return self.seats if chosen.all() else self.seats[chosen]

    def places(self, rows: pd.DataFrame) -> NDArray[np.int32]:
        """For each of these rows, the position of its deal in ``deals``."""
        place = np.zeros(len(self.deals["deal"].cat.categories), np.int32)
        place[self.deals["deal"].cat.codes] = np.arange(len(self.deals))
        return place[rows["deal"].cat.codes.to_numpy()]

    def of_deal(self, rows: pd.DataFrame, column: str) -> "pd.Series[Any]":
        """A column of ``deals``, for each of these rows."""
        return pd.Series(self.deals[column].array.take(self.places(rows)), rows.index)

    def name(self, player: object) -> str:
        _, is_chair, chair = str(player).partition("-chair-")
        return self._names.get(player) or (f"Chair {chair}" if is_chair else "Someone")

    @cached_property
    def _names(self) -> dict[object, str]:
        bots = self.seats[["player", "bot"]].dropna().drop_duplicates()
        bots = bots[bots["bot"] != STAND_IN]
        named = zip(self.players["player"].tolist(), self.players["name"].tolist(), strict=True)
        return {player: f"Bot ({bot})" for player, bot in bots.itertuples(index=False)} | dict(
            named
        )

    def __repr__(self) -> str:
        return f"<Frames: {len(self.sessions):,} playtests, {len(self.deals):,} deals>"


def assembled(tallies: pd.DataFrame, **parts: Any) -> Frames:
    """With the tallies at hand, a first look does not need ``actions``."""
    frames = Frames(**parts)
    vars(frames)["tallies"] = tallies
    return frames


def among(rows: pd.DataFrame, deals: pd.DataFrame) -> NDArray[np.bool_]:
    """Which rows belong to these deals."""
    wanted = np.zeros(len(deals["deal"].cat.categories), bool)
    wanted[deals["deal"].cat.codes] = True
    return wanted[rows["deal"].cat.codes.to_numpy()]
