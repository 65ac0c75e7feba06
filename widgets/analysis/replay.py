"""A finished deal, move by move. Real tables and sheets have the moves but no cards."""

from typing import cast

from engine import trinity
from engine.cards import Cards
from playtests.frames.frames import Frames
from sessions.store.log import Log
from sessions.tables.table import Table
from widgets.core.panel import Form, Panel
from widgets.games.narration import narrate
from widgets.games.table import player_names


class Replay(Panel):
    template = "analysis/replay.html"

    def __init__(self, log: Log, frames: Frames, deal: str) -> None:
        self.states: list[trinity.State] = []
        self._log, self.deal, self.step, self.eye = log, deal, 0, "all"
        self._read(frames)

    def following(self, frames: Frames) -> "Replay | None":
        """Itself at the same move, with today's names; or None if its deal has gone."""
        if not (frames.finished["deal"] == self.deal).any():
            return None
        self._read(frames)
        self.move_by(0)
        return self

    def _read(self, frames: Frames) -> None:
        log, deal = self._log, self.deal
        stream, _, number = deal.rpartition("-")
        if any(info.id == stream for info in log.streams("trinity")):
            self._from_table(Table(log, stream), int(number))
        else:
            moves = frames.actions[frames.actions["deal"] == deal].to_dict("records")
            self.lines = [
                f"{frames.name(m['player'])}: {m['action']}"
                + (f" on {frames.name(m['target_player'])}" if m["target"] > 0 else "")
                + "".join(f" {m[count]:.0f}" for count in ("cards", "amount") if m[count] > 0)
                for m in moves
            ]

    def _from_table(self, table: Table, number: int) -> None:
        deal, names = table.deals[number - 1], player_names(table)
        if deal.end is None:
            raise ValueError("A deal can be replayed once it is over.")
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
