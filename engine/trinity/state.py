"""One deal of Trinity Poker, as an immutable state: whose turn it is, and what follows."""

from collections.abc import Iterable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from engine.cards import Card, Cards, as_cards, full_deck, shuffled
from engine.errors import IllegalMoveError, require_whole
from engine.game import check_seat
from engine.trinity import betting
from engine.trinity.betting import Chips
from engine.trinity.moves import CARD_ACTIONS, CHIP_ACTIONS, Move, Moves
from engine.trinity.piles import Piles, card_moves, recover, remove, swap, to_bet_pile
from engine.trinity.rules import MAX_PLAYERS, Rules
from engine.trinity.showdown import Outcome, settle
from engine.trinity.view import SeatView, Step, View

_EXPECTED = {
    "opening": "First put one or more cards down as your bet pile.",
    "cards": "It is time for a card action: swap, add, recover or remove.",
    "betting": "It is time to bet, not to move cards.",
    "over": "The deal is over.",
}


class State(NamedTuple):
    rules: Rules
    piles: Piles
    chips: Chips
    locked: tuple[int, ...]
    round: int
    phase: str
    waiting: tuple[int, ...]
    """The seats still to have a turn in this phase, the one to move first."""
    history: tuple[Step, ...]
    outcome: Outcome | None = None

    @property
    def players(self) -> int:
        return len(self.chips.stacks)

    @property
    def to_move(self) -> int | None:
        return self.waiting[0] if self.waiting else None

    def legal_moves(self) -> Moves:
        if self.phase == "betting":
            return betting.chip_moves(self.chips, self.rules, self.waiting[0])
        if self.phase == "cards":
            targets = _in_play(self.chips, self.locked)
            return card_moves(self.piles, self.rules, self.waiting[0], targets)
        if self.phase == "opening":
            return Moves((), "open", self.piles.hands[self.waiting[0]])
        return Moves()

    def apply(self, move: Move | str) -> "State":
        if not isinstance(move, Move):
            move = Move.parse(move)
        rules, piles, chips, locked, number, phase, waiting, history, _ = self
        kind, cards, target, amount = move
        if phase == "betting" and kind in CHIP_ACTIONS:
            seat = waiting[0]
            chips = betting.act(chips, rules, seat, move)
            if kind == "call":
                amount = self.chips.owed(seat)
            elif kind in ("bet", "raise"):
                waiting = turn_order(self.players, seat)
        elif phase == "cards" and kind in CARD_ACTIONS:
            piles = self._card_action(move)
        elif phase == "opening" and kind == "open":
            piles = to_bet_pile(piles, waiting[0], cards)
            if len(cards) == 5 and rules.allow_lock:
                locked = (*locked, waiting[0])
        else:
            raise IllegalMoveError(_EXPECTED[phase])
        history = (*history, Step(waiting[0], number, kind, len(cards), target, amount))
        return _next_turn(rules, piles, chips, locked, number, phase, waiting[1:], history)

    def view(self, seat: int | None) -> View:
        """What a seat may know; with None, what an onlooker may."""
        check_seat(seat, self.players)
        hands, bets, discards, deck = self.piles
        own = [Cards(() if seat is None else piles[seat]) for piles in (hands, bets, discards)]
        seats = [
            SeatView(
                len(hands[each]),
                len(bets[each]),
                len(discards[each]),
                Cards(discards[each] if self.rules.open_discards else ()),
                each in self.locked,
                each not in self.chips.live,
            )
            for each in range(self.players)
        ]
        return View(
            rules=self.rules,
            seat=seat,
            to_move=self.to_move,
            round=self.round,
            phase=self.phase,
            hand=own[0],
            bet_pile=own[1],
            discard_pile=own[2],
            seats=tuple(seats),
            chips=self.chips,
            deck=len(deck),
            history=self.history,
            moves=self.legal_moves() if seat == self.to_move else Moves(),
            outcome=self.outcome,
        )

    def _card_action(self, move: Move) -> Piles:
        seat, target = self.waiting[0], move.target
        if move.kind == "swap":
            return swap(self.piles, seat, move.cards)
        if move.kind == "add":
            return to_bet_pile(self.piles, seat, move.cards)
        if move.kind == "pass":
            if not self.rules.allow_pass:
                raise IllegalMoveError("These rules do not allow passing: take a card action.")
            return self.piles
        if type(target) is not int or not 0 <= target < self.players:
            raise IllegalMoveError(f"Name a seat from 0 to {self.players - 1}, not {target}.")
        if target not in self.chips.live:
            raise IllegalMoveError("That player has folded, so their piles are out of play.")
        if target in self.locked:
            raise IllegalMoveError("That player locked their pile, so nobody can touch it.")
        if move.kind == "recover":
            return recover(self.piles, self.rules, seat, target)
        return remove(self.piles, seat, target)

    def __repr__(self) -> str:
        return f"<Trinity Poker, round {self.round}, {self.phase}, seat {self.to_move} to move>"

    def _repr_html_(self) -> str:
        return self.view(None)._repr_html_()


@cache
def turn_order(players: int, first: int) -> tuple[int, ...]:
    return tuple((first + step) % players for step in range(players))


def _in_play(chips: Chips, locked: tuple[int, ...]) -> tuple[int, ...]:
    """The seats that take card actions and can be acted on."""
    return tuple([seat for seat in chips.live if seat not in locked]) if locked else chips.live


def _can_act(piles: Piles, rules: Rules, seat: int, targets: tuple[int, ...]) -> bool:
    return seat in targets and bool(piles.hands[seat] or card_moves(piles, rules, seat, targets))


def _next_turn(
    rules: Rules,
    piles: Piles,
    chips: Chips,
    locked: tuple[int, ...],
    number: int,
    phase: str,
    waiting: tuple[int, ...],
    history: tuple[Step, ...],
) -> State:
    """Skip the seats that have nothing to decide, and the phases in which nobody has."""
    while len(chips.live) > 1:
        while waiting:
            if (
                betting.must_act(chips, waiting[0])
                if phase == "betting"
                else _can_act(piles, rules, waiting[0], _in_play(chips, locked))
            ):
                return State(rules, piles, chips, locked, number, phase, waiting, history)
            waiting = waiting[1:]
        if phase == "cards":
            phase = "betting"
        elif number < rules.rounds:
            number, phase, chips = number + 1, "cards", betting.next_round(chips)
        else:
            break
        waiting = turn_order(len(chips.stacks), number - 1 if rules.rotate_lead else 0)
    return State(
        rules, piles, chips, locked, number, "over", (), history, settle(piles, chips, rules)
    )


def start(
    players: int,
    rules: Rules | None = None,
    *,
    seed: int | None = None,
    deck: str | Iterable[Card] | None = None,
    stacks: Sequence[int] | None = None,
) -> State:
    """A new deal. A given ``deck`` goes five to seat 0, five to seat 1, …, then to the draws."""
    require_whole("players", players, 2, MAX_PLAYERS)
    rules = rules or Rules()
    if deck is None:
        order = tuple(shuffled(full_deck(), Random(seed)))
    else:
        order = tuple(as_cards(deck))
        if any(card.is_joker for card in order):
            raise ValueError("Trinity Poker is played without jokers.")
        if len(order) < 5 * players:
            raise ValueError(f"{players} players need {5 * players} cards, not {len(order)}.")
    stacks = (rules.stack,) * players if stacks is None else tuple(stacks)
    if len(stacks) != players:
        raise ValueError(f"{players} players need {players} stacks, not {len(stacks)}.")
    for stack in stacks:
        require_whole("Each stack", stack, 1)
    hands = tuple([order[5 * seat : 5 * seat + 5] for seat in range(players)])
    piles = Piles(hands, ((),) * players, ((),) * players, order[5 * players :])
    chips = betting.antes(stacks, rules.ante)
    return State(rules, piles, chips, (), 0, "opening", turn_order(players, 0), ())
