"""A finished deal, move by move. Real tables and sheets have the moves but no cards."""

from typing import Any, NamedTuple, cast

import pandas as pd

from engine import trinity
from engine.cards import Cards
from engine.words import counted
from playtests.frames.frames import Frames
from sessions.store.log import Log
from sessions.tables.table import Table
from widgets.core.panel import Form, Panel
from widgets.games.narration import narrate
from widgets.games.table import player_names


class Stamp(NamedTuple):
    after: int
    """How many moves came before it."""
    stamp: str
    note: str


class Replay(Panel):
    template = "dashboards/replay.html"

    def __init__(self, log: Log, deal: str) -> None:
        self._log, self.deal, self.step, self.eye = log, deal, 0, "all"

    def following(self, frames: Frames) -> "Replay | None":
        """Itself at the same move, with today's names; or None if its deal is not among these."""
        found = frames.finished[frames.finished["deal"] == self.deal]
        if found.empty:
            return None
        about = found.iloc[0]
        playtest = frames.sessions.set_index("session").loc[about["session"], "name"]
        self.title = f"{playtest}, deal {about['number']}"
        self.note = about["notes"] if pd.notna(about["notes"]) else ""
        self.states: list[trinity.State] = []
        stream, _, number = self.deal.rpartition("-")
        moves = frames.actions[frames.actions["deal"] == self.deal]
        if any(
            info.id == stream for info in self._log.streams("trinity", session=about["session"])
        ):
            self._from_table(Table(self._log, stream), int(number))
        else:
            self.lines = [_in_words(frames, move) for move in moves.to_dict("records")]
        stamps = frames.stamps[frames.stamps["deal"] == self.deal]
        self.stamps = [
            Stamp(int((moves["ended"] <= at).sum()), stamp, note if pd.notna(note) else "")
            for stamp, at, note in stamps[["stamp", "at", "note"]].to_numpy()
        ]
        self.move_by(0)
        return self

    def _from_table(self, table: Table, number: int) -> None:
        deal, names = table.deals[number - 1], player_names(table)
        self.states = cast(list[trinity.State], deal.states())
        self.names = [names[player] for player in deal.players]
        self.eyes = {"all": "All cards"} | {
            str(s): f"As {n} saw it" for s, n in enumerate(self.names)
        }
        last = self.states[-1]
        self.lines = [
            narrate(step, self.names, last.rules, names[event.body["player"]])
            for step, event in zip(last.history, deal.moves, strict=True)
        ]

    def piles(self, seat: int) -> list[tuple[str, Cards, int]]:
        """For each of a seat's piles, the cards that this eye sees and how many it does not."""
        state = self.states[self.step]
        view = state.view(seat if self.eye == "all" else int(self.eye))
        public, own = view.seats[seat], view.seat == seat
        shown = view.outcome and view.outcome.shown[seat]
        shown = shown or Cards([public.top_card] if public.top_card else [])
        piles = (
            ("Hand", view.hand if own else Cards(), public.hand),
            ("Pile", view.bet_pile if own else shown or Cards(), public.bet_pile),
            ("Discards", view.discard_pile if own else public.open_discards, public.discard_pile),
        )
        return [(label, seen, size - len(seen)) for label, seen, size in piles]

    def move_by(self, steps: int) -> None:
        self.step = min(max(self.step + steps, 0), len(self.lines))

    def look(self, form: Form) -> None:
        self.eye = form.choice("eye", self.eyes)


def _in_words(frames: Frames, move: dict[Any, Any]) -> str:
    """As much as was written down of a move."""
    words = f"{frames.name(move['player'])}: {move['action']}"
    if pd.notna(move["target_player"]):
        is_own = move["target_player"] == move["player"]
        words += " on their own pile" if is_own else f" on {frames.name(move['target_player'])}"
    elif move["cards"] > 0:
        words += f" {counted(int(move['cards']), 'card')}"
    return words + (f", {counted(int(move['amount']), 'chip')}" if move["amount"] > 0 else "")
