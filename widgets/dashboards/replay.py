"""A finished deal, move by move. Real tables and sheets have the moves but no cards."""

from collections.abc import Hashable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple, cast

import pandas as pd

from engine import trinity
from engine.cards import Cards
from engine.trinity.actions import CHIP_ACTIONS, tell
from engine.trinity.rows import leaders
from engine.words import counted, listed
from playtests.frames.frames import Frames
from playtests.move_notes import notes_on, take_note
from sessions.store.log import Log
from sessions.tables.table import Table
from sessions.versions import rules_in
from widgets.core.panel import Form, Panel
from widgets.dashboards.deal_lines import deal_titles
from widgets.games.narration import in_the_past, narrate, on_screen
from widgets.games.table import player_names

TURNING_POINT, NOTE = "turning point", "your note"


class Mark(NamedTuple):
    """Something worth stopping at."""

    after: int
    """How many moves came before it."""
    kind: str
    """A stamp's name, ``TURNING_POINT`` or ``NOTE``."""
    text: str

    @property
    def tone(self) -> str:
        tones = {"great moment": "right", TURNING_POINT: "turn", NOTE: "noted"}
        return tones.get(self.kind, "wrong")


class Replay(Panel):
    template = "dashboards/replay.html"

    def __init__(self, log: Log, deal: str) -> None:
        self._log, self.deal = log, deal
        self.step = 0
        """How many moves are shown."""
        self.viewpoint = "all"

    def following(self, frames: Frames, all_play: Frames) -> "Replay | None":
        """Itself at the same move, with today's names; or None if its deal is not among these."""
        found = frames.finished[frames.finished["deal"] == self.deal]
        if found.empty:
            return None
        about = found.iloc[0]
        self.title = deal_titles(all_play, found)[self.deal]
        self.note = about["notes"] if pd.notna(about["notes"]) else ""
        self._playtest, self._number = about["session"], int(about["number"])
        self._counted = set(frames.deals.loc[frames.deals["session"] == self._playtest, "deal"])

        moves = frames.actions[frames.actions["deal"] == self.deal]
        table, _, number = self.deal.rpartition("-")
        on_screens = {info.id for info in self._log.streams("trinity", session=self._playtest)}
        self.states: list[trinity.State] = []
        if table in on_screens:
            self._from_table(Table(self._log, table), int(number))
        else:
            rules = rules_in(about["rules"])
            self.lines = [_in_words(frames, move, rules) for move in moves.to_dict("records")]

        stamps = frames.stamps[frames.stamps["deal"] == self.deal]
        self._fixed_marks = [*_stamp_marks(stamps, moves), *self._turning_points()]
        self.move_by(0)
        self.refresh()
        return self

    def refresh(self) -> Hashable:
        notes = notes_on(self._log, self._playtest, self.deal, self._number, self._counted)
        # A correction may have struck out the move that a note was on.
        self.notes = {min(move, len(self.lines)): text for move, text in notes.items()}
        self._noted_at = {min(move, len(self.lines)): move for move in notes}
        return tuple(self.notes.items())

    @property
    def marks(self) -> list[Mark]:
        notes = [Mark(after, NOTE, text) for after, text in self.notes.items()]
        return sorted([*self._fixed_marks, *notes], key=lambda mark: mark.after)

    def _turning_points(self) -> Iterator[Mark]:
        """Each move after which none of those who had the best cards still has them."""
        for moves, (before, after) in enumerate(pairwise(map(_ahead, self.states)), 1):
            if not before & after:
                names = listed(self.names[seat] for seat in sorted(after))
                yield Mark(moves, TURNING_POINT, f"The best cards are now with {names}.")

    def _from_table(self, table: Table, number: int) -> None:
        deal, names = table.deals[number - 1], player_names(table)
        self.states = cast(list[trinity.State], deal.states())
        self.names = [names[player] for player in deal.players]
        of_seats = {str(seat): f"As {name} saw it" for seat, name in enumerate(self.names)}
        self.viewpoints = {"all": "All cards"} | of_seats
        last = self.states[-1]
        self.lines = [
            narrate(step, self.names, last.rules, names[event.body["player"]])
            for step, event in zip(last.history, deal.moves, strict=True)
        ]

    def piles(self, seat: int) -> list[tuple[str, Cards, int]]:
        """For each of a seat's piles, the cards seen from this viewpoint, and how many are not."""
        state = self.states[self.step]
        view = state.view(seat if self.viewpoint == "all" else int(self.viewpoint))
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

    def move_to(self, step: int) -> None:
        self.move_by(step - self.step)

    def scrub(self, form: Form) -> None:
        self.move_to(form.whole("move", "The move"))

    def save_note(self, step: int, form: Form) -> str:
        move = self._noted_at.get(step, step)
        take_note(self._log, self._playtest, self.deal, move, form.text("note"))
        self.refresh()
        return "Saved." if form.text("note") else "This move has no note now."

    def look(self, form: Form) -> None:
        self.viewpoint = form.choice("viewpoint", self.viewpoints)


def _stamp_marks(stamps: pd.DataFrame, moves: pd.DataFrame) -> Iterator[Mark]:
    for stamp, at, note in stamps[["stamp", "at", "note"]].to_numpy():
        moves_before = int((moves["ended"] <= at).sum())
        yield Mark(moves_before, stamp, note if pd.notna(note) else "")


def _ahead(state: trinity.State) -> set[int]:
    return set(state.outcome.winners) if state.outcome else leaders(state)


def _in_words(frames: Frames, move: dict[Any, Any], rules: trinity.Rules) -> str:
    """As much as was written down of a move."""
    return f"{frames.name(move['player'])} {_what_was_done(frames, move, rules)}."


def _what_was_done(frames: Frames, move: dict[Any, Any], rules: trinity.Rules) -> str:
    kind, action = move["action"], rules.named.get(move["action"])
    cards = int(move["cards"]) if move["cards"] > 0 else 0  # it is NaN where it is unknown
    if kind in CHIP_ACTIONS:
        return in_the_past(kind, int(move["amount"]) if move["amount"] > 0 else None)
    if kind == "open":
        if not cards:
            return "opened"
        return (
            "locked the whole hand" if rules.locks(cards) else f"put down {counted(cards, 'card')}"
        )
    if action is None or (action.many and not cards):
        return f"chose {kind}"
    target = move["target_player"]
    them = frames.name(target) if pd.notna(target) else "someone"
    their = "their own" if target == move["player"] else f"{them}’s"
    return on_screen(tell(action, "their own", their, them, cards or action.chosen))
