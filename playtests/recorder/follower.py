"""A deal as an onlooker sees it: the size of each pile, and whose turn it should be.

The engine needs every card and refuses bad moves. This needs none, and only warns.
"""

from engine.trinity import Action, Rules
from engine.trinity.actions import CHIP_ACTIONS, how_often
from engine.trinity.moves import belongs_in
from engine.trinity.routes import dealt_sizes, route_of
from engine.trinity.schedule import WITH_BETS, Turn, after, next_phase, turn_order

_PHASE_NAMES = {"cards": "card actions", "either": "turns to act or bet"}


def follower_for(rules: Rules, players: int) -> "Follower":
    return (HouseRulesFollower if rules.house_rules else Follower)(rules, players)


class Follower:
    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self.players = rules, players
        self.sizes = dealt_sizes(rules, players)
        self.locked: set[int] = set()
        self.folded: set[int] = set()
        self.turn = rules.schedule(players).stage(0)
        self.wagers = 0
        """The bet and the raises so far in this betting."""
        self._taken: list[list[str]] = [[] for _ in range(players)]

    @property
    def round(self) -> int:
        return self.turn.round

    @property
    def phase(self) -> str:
        return "showdown" if self.turn.phase == "over" else self.turn.phase

    @property
    def next_phase(self) -> str:
        return next_phase(self.turn).phase

    @property
    def is_in_last_phase(self) -> bool:
        return self.next_phase == "over"

    @property
    def hands(self) -> list[int]:
        return self.sizes[: self.players]

    @property
    def bets(self) -> list[int]:
        return self.sizes[self.players : 2 * self.players]

    @property
    def offered(self) -> tuple[str, ...]:
        """The kinds of move that belong in this phase."""
        return tuple(kind for kind in self.rules.kinds if belongs_in(self.phase, kind))

    @property
    def to_move(self) -> int | None:
        return self.turn.seat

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
        if kind in CHIP_ACTIONS and not self.rules.has_betting:
            return "These rules have no betting."
        if not belongs_in(self.phase, kind):
            return f"That move does not belong in the {_PHASE_NAMES.get(self.phase, self.phase)}."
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
        if action.uses and kind in self.rules.used_up(self._taken[seat]):
            return f"A player may {kind} only {how_often(action.uses)} a deal."
        if action.aimed and (fault := self._target_fault(action, seat, target)):
            return fault
        route = route_of(action, self.players, seat, target)
        return route.fault(self.sizes, route.times(cards), own="Their")

    def _target_fault(self, action: Action, seat: int, target: int) -> str | None:
        if target in self.folded:
            return "That player has folded."
        if target in self.locked:
            return "That pile is locked."
        if target == seat and not action.on_self:
            return f"Nobody may {action.name} on their own cards."
        return None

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
        is_ahead = belongs_in(self.next_phase, kind) and not belongs_in(self.phase, kind)
        if is_ahead and kind != "fold":
            self._go_to(next_phase(self.turn))

    def apply(self, seat: int, kind: str, target: int | None, cards: int | None) -> None:
        if action := self.rules.meaning_of(kind):
            route = route_of(action, self.players, seat, target)
            route.move_counts(self.sizes, route.times(cards or 1))
        if kind == "open" and self.rules.locks(cards or 1):
            self.locked.add(seat)
        if kind == "fold":
            self.folded.add(seat)
        self._taken[seat].append(kind)
        self._pass_the_turn(seat, kind)

    def advance(self) -> None:
        """The rest of this phase went by unrecorded."""
        self._go_to(next_phase(self.turn))
        self._skip_idle()

    def _pass_the_turn(self, seat: int, kind: str) -> None:
        wagered = kind in ("bet", "raise") and self.phase in WITH_BETS
        is_a_turn = belongs_in(self.phase, kind) and seat in self.turn.waiting
        self.wagers += wagered
        if len(self.live) > 1 and (wagered or is_a_turn):
            self._go_to(after(self.turn, seat, wagered))
        self._skip_idle()

    def _skip_idle(self) -> None:
        if len(self.live) < 2:
            self.turn = self.turn.ended()
        while (seat := self.turn.seat) is not None and not self.legal(seat):
            self._go_to(after(self.turn, seat))

    def _go_to(self, turn: Turn) -> None:
        self.turn = turn
        if turn.clears_bets:
            self.wagers = 0


class HouseRulesFollower(Follower):
    """Nobody can say whose turn it is under house rules, or what is allowed.

    So after the openings anyone may make any move, and a round ends when the recorder says so.
    The seat ``to_move`` is only a guess: the one after the last to move.
    """

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        one_phase = ("either" if rules.has_betting else "cards",)
        self.turn = rules.schedule(players)._replace(phases=one_phase).stage(0)

    def fault(self, seat: int, kind: str, target: int, cards: int) -> None:
        return None

    def warning(
        self, seat: int, kind: str, target: int | None = None, cards: int | None = None
    ) -> None:
        return None

    def _pass_the_turn(self, seat: int, kind: str) -> None:
        if self.phase in ("opening", "showdown"):
            super()._pass_the_turn(seat, kind)
        else:
            self.turn = self.turn._replace(waiting=turn_order(self.players, seat + 1))
            self._skip_idle()

    def _skip_idle(self) -> None:
        if len(self.live) < 2:
            self.turn = self.turn.ended()
        elif still_in := tuple(seat for seat in self.turn.waiting if seat not in self.folded):
            self.turn = self.turn._replace(waiting=still_in)
