"""A deal as an onlooker sees it: the size of each pile, and whose turn it should be.

The engine needs every card and refuses bad moves. This needs none, and only warns.
"""

from engine.trinity import Rules
from engine.trinity.moves import CARD_ACTIONS, CHIP_ACTIONS
from engine.trinity.piles import recovery
from engine.trinity.state import turn_order

OFFERED = {"opening": ("open",), "cards": CARD_ACTIONS, "betting": CHIP_ACTIONS, "showdown": ()}


class Follower:
    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self.players = rules, players
        self.hands, self.bets, self.discards = [5] * players, [0] * players, [0] * players
        self.deck = 52 - 5 * players
        self.locked: set[int] = set()
        self.folded: set[int] = set()
        self.round, self.phase = 0, "opening"
        self.waiting = list(range(players))
        self.wagers = 0
        """The bet and the raises so far in this round."""

    @property
    def to_move(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    @property
    def live(self) -> list[int]:
        return [seat for seat in range(self.players) if seat not in self.folded]

    def legal(self, seat: int) -> tuple[str, ...]:
        return tuple(
            action
            for action in OFFERED[self.phase]
            if any(not self.fault(seat, action, target, 1) for target in range(self.players))
        )

    def warning(
        self, seat: int, action: str, target: int | None = None, cards: int | None = None
    ) -> str | None:
        if action not in OFFERED[self.phase]:
            return (
                f"That move does not belong in the {self.phase.replace('cards', 'card actions')}."
            )
        fault = self.fault(seat, action, seat if target is None else target, cards or 1)
        return fault or (None if seat == self.to_move else "That was out of turn.")

    def fault(self, seat: int, action: str, target: int, cards: int) -> str | None:
        aimed, from_hand = action in ("recover", "remove"), action in ("open", "swap", "add")
        source = recovery(self.rules, seat, target)[0]
        faults = {
            "That player has folded.": seat in self.folded or (aimed and target in self.folded),
            "A locked player takes no card actions.": action in CARD_ACTIONS
            and seat in self.locked,
            "That pile is locked.": aimed and target in self.locked,
            "They do not hold that many cards.": from_hand and cards > self.hands[seat],
            "The deck is empty.": action == "swap" and not self.deck,
            "That discard pile is empty.": action == "recover" and not self.discards[source],
            "That bet pile is empty.": action == "remove" and not self.bets[target],
            "These rules have no passing.": action == "pass" and not self.rules.allow_pass,
            "There is a bet to call.": action in ("check", "bet") and self.wagers,
            "Nobody has bet.": action in ("call", "raise") and not self.wagers,
            "No more raises are allowed.": action == "raise"
            and self.wagers > self.rules.max_raises,
        }
        return next((fault for fault, applies in faults.items() if applies), None)

    def catch_up(self, action: str) -> None:
        """A move from the next phase means that the table has got there already."""
        last_betting = self.phase == "betting" and self.round == self.rules.rounds
        upcoming = OFFERED["betting" if self.phase == "cards" else "cards"]
        if action in upcoming and action != "fold" and not last_betting:
            self._next_phase()

    def apply(self, seat: int, action: str, target: int | None, cards: int | None) -> None:
        self._move_cards(seat, action, seat if target is None else target, cards or 1)
        if action == "fold":
            self.folded.add(seat)
        if action in ("bet", "raise") and self.phase == "betting":
            self.wagers += 1
            self.waiting = list(turn_order(self.players, seat))
        if action in OFFERED[self.phase] and seat in self.waiting:
            self.waiting.remove(seat)
        self._skip_idle()

    def _move_cards(self, seat: int, action: str, target: int, cards: int) -> None:
        if action in ("open", "add"):
            self.hands[seat] = max(0, self.hands[seat] - cards)
            self.bets[seat] += cards
            if action == "open" and cards == 5 and self.rules.allow_lock:
                self.locked.add(seat)
        elif action == "swap":
            self.deck = max(0, self.deck - 1)
            self.discards[seat] += 1
        elif action == "recover":
            source, receiver = recovery(self.rules, seat, target)
            self.discards[source] = max(0, self.discards[source] - 1)
            self.bets[receiver] += 1
        elif action == "remove":
            self.bets[target] = max(0, self.bets[target] - 1)
            self.discards[target] += 1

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
