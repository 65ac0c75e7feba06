"""A deal as an onlooker sees it: the size of each pile, and whose turn it should be.

The engine needs every card and refuses bad moves. This needs none, and only warns.
"""

from engine.trinity import Rules
from engine.trinity.actions import CHIP_ACTIONS
from engine.trinity.moves import phase_of
from engine.trinity.routes import dealt_sizes, route_of
from engine.trinity.state import turn_order


class Follower:
    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self.players = rules, players
        self.sizes = dealt_sizes(players, rules.hand_size, rules.pack_size)
        self.locked: set[int] = set()
        self.folded: set[int] = set()
        self.round, self.phase = 0, "opening"
        self.waiting = list(range(players))
        self.wagers = 0
        """The bet and the raises so far in this round."""

    @property
    def hands(self) -> list[int]:
        return self.sizes[: self.players]

    @property
    def bets(self) -> list[int]:
        return self.sizes[self.players : 2 * self.players]

    @property
    def offered(self) -> tuple[str, ...]:
        """The kinds of move that belong in this phase."""
        return tuple(kind for kind in self.rules.kinds if phase_of(kind) == self.phase)

    @property
    def to_move(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def live(self) -> list[int]:
        return [seat for seat in range(self.players) if seat not in self.folded]

    def legal(self, seat: int) -> tuple[str, ...]:
        return tuple(
            kind
            for kind in self.offered
            if any(not self.fault(seat, kind, target, 1) for target in range(self.players))
        )

    def warning(
        self, seat: int, kind: str, target: int | None = None, cards: int | None = None
    ) -> str | None:
        if phase_of(kind) != self.phase:
            phase = self.phase.replace("cards", "card actions")
            return f"That move does not belong in the {phase}."
        fault = self.fault(seat, kind, seat if target is None else target, cards or 1)
        return fault or (None if seat == self.to_move else "That was out of turn.")

    def fault(self, seat: int, kind: str, target: int, cards: int) -> str | None:
        """Stacks are not followed, so anyone is taken to have the chips."""
        if seat in self.folded:
            return "That player has folded."
        if kind in CHIP_ACTIONS:
            return self._betting_fault(kind)
        if kind != "open" and seat in self.locked:
            return "A locked player takes no card actions."
        if (action := self.rules.named.get(kind)) is None:
            return f"These rules have no {'passing' if kind == 'pass' else kind}."
        if action.aimed and target in self.folded:
            return "That player has folded."
        if action.aimed and target in self.locked:
            return "That pile is locked."
        if action.aimed and target == seat and not action.on_self:
            return f"Nobody may {kind} on their own cards."
        route = route_of(action, self.players, seat, target)
        return route.fault(self.sizes, route.times(cards), own="Their")

    def _betting_fault(self, kind: str) -> str | None:
        if kind in ("check", "bet") and self.wagers:
            return "There is a bet to call."
        if kind in ("call", "raise") and not self.wagers:
            return "Nobody has bet."
        if kind == "raise" and self.wagers > self.rules.max_raises:
            return "No more raises are allowed."
        return None

    def catch_up(self, kind: str) -> None:
        """A move from the next phase means that the table has got there already."""
        last_betting = self.phase == "betting" and self.round == self.rules.rounds
        upcoming = "betting" if self.phase == "cards" else "cards"
        if phase_of(kind) == upcoming and kind != "fold" and not last_betting:
            self._next_phase()

    def apply(self, seat: int, kind: str, target: int | None, cards: int | None) -> None:
        if action := self.rules.meaning_of(kind):
            route = route_of(action, self.players, seat, target)
            route.move_counts(self.sizes, route.times(cards or 1))
        if kind == "open" and self.rules.locks(cards or 1):
            self.locked.add(seat)
        if kind == "fold":
            self.folded.add(seat)
        if kind in ("bet", "raise") and self.phase == "betting":
            self.wagers += 1
            self.waiting = list(turn_order(self.players, seat))
        if phase_of(kind) == self.phase and seat in self.waiting:
            self.waiting.remove(seat)
        self._skip_idle()

    def advance(self) -> None:
        """The rest of this phase went by unrecorded."""
        self._next_phase()
        self._skip_idle()

    def _skip_idle(self) -> None:
        while self.phase != "showdown":
            if len(self.live) < 2:
                self.phase, self.waiting = "showdown", []
            elif not self.waiting:
                self._next_phase()
            elif self.legal(self.waiting[0]):
                return
            else:
                self.waiting.pop(0)

    def _next_phase(self) -> None:
        if self.phase == "cards":
            self.phase = "betting"
        elif self.phase != "showdown" and self.round < self.rules.rounds:
            self.round, self.phase, self.wagers = self.round + 1, "cards", 0
        else:
            self.phase, self.waiting = "showdown", []
            return
        self.waiting = list(
            turn_order(self.players, self.round - 1 if self.rules.rotate_lead else 0)
        )
