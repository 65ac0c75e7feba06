"""One deal of Trinity Poker, as an immutable state: whose turn it is, and what follows."""

from collections.abc import Iterable, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from engine.cards import Card, Cards, as_cards, full_deck, shuffled
from engine.errors import IllegalMoveError, require_whole
from engine.game import check_seat
from engine.trinity import betting
from engine.trinity.actions import CHIP_ACTIONS
from engine.trinity.betting import Chips
from engine.trinity.moves import CARD_ACTIONS, Move, Moves, Spread, phase_of
from engine.trinity.piles import Piles, card_moves
from engine.trinity.routes import Route, opening_route, routes_in
from engine.trinity.rules import MAX_PLAYERS, STANDARD_RULES, Rules
from engine.trinity.showdown import Outcome, settle
from engine.trinity.view import SeatView, Seen, Step, View
from engine.words import counted, listed

_EXPECTED = {
    "opening": "First put one or more cards down as your bet pile.",
    "cards": "It is time for a card action: {actions}.",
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
    seen: tuple[Seen, ...] = ()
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
            seat, targets = self.waiting[0], _in_play(self.chips, self.locked)
            return card_moves(self.piles, self.rules, seat, targets, self.chips.stacks[seat])
        if self.phase == "opening":
            hand = self.piles.hands[self.waiting[0]]
            return Moves((), (Spread("open", None, 1, len(hand)),), hand)
        return Moves()

    def apply(self, move: Move | str) -> "State":
        if not isinstance(move, Move):
            move = Move.parse(move, self.rules)
        rules, piles, chips, locked, number, phase, waiting, history, seen, _ = self
        kind, cards, target, amount = move
        if phase == "betting" and kind in CHIP_ACTIONS:
            seat = waiting[0]
            chips = betting.act(chips, rules, seat, move)
            if kind == "call":
                amount = self.chips.owed(seat)
            elif kind in ("bet", "raise"):
                waiting = turn_order(len(chips.stacks), seat)
        elif phase == phase_of(kind):
            seat, places = waiting[0], piles.places()
            route = self._route(move, [*map(len, places)])
            if route.looked_at is not None:
                seen = (*seen, Seen(len(history), seat, Cards(route.shown(places))))
            route.move_cards(places, cards)
            piles = Piles.of(places)
            if amount := route.action.cost or None:
                chips = betting.pay_fee(chips, seat, amount)
            if phase == "opening" and rules.locks(len(cards)):
                locked = (*locked, seat)
        else:
            actions = listed((action.name for action in rules.card_actions), "or")
            raise IllegalMoveError(_EXPECTED[phase].format(actions=actions))
        history = (*history, Step(seat, number, kind, len(cards), target, amount))
        return _next_turn(rules, piles, chips, locked, number, phase, waiting[1:], history, seen)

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
                bets[each][-1] if self.rules.face_up and bets[each] else None,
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
            seen=tuple([look for look in self.seen if look.seat == seat]),
        )

    def _route(self, move: Move, sizes: list[int]) -> Route:
        """How this move would go, unless the rules refuse it."""
        (kind, cards, target, _), seat, players = move, self.waiting[0], self.players
        if kind == "open":
            route = opening_route(players, seat) if target is None else None
        else:
            route = routes_in(self.rules, players, seat).get((kind, target))
        if route is None or not (target is None or type(target) is int):
            raise IllegalMoveError(self._why_no_route(move))
        action = route.action
        if target is not None and target not in self.chips.live:
            raise IllegalMoveError("That player has folded, so their piles are out of play.")
        if target in self.locked:
            raise IllegalMoveError("That player locked their pile, so nobody can touch it.")
        if action.cost > self.chips.stacks[seat]:
            raise IllegalMoveError(f"You need {counted(action.cost, 'chip')} to {kind}.")
        if action.many and not cards:
            raise IllegalMoveError("Choose at least one card from your hand.")
        if fault := route.fault(sizes, route.times(len(cards))):
            raise IllegalMoveError(fault)
        if not action.many and len(cards) != action.chosen:
            wanted = "one card" if action.chosen == 1 else counted(action.chosen, "card")
            raise IllegalMoveError(f"To {kind}, choose exactly {wanted} from your hand.")
        return route

    def _why_no_route(self, move: Move) -> str:
        action = self.rules.named.get(move.kind)
        if move.kind == "pass" and action is None:
            return "These rules do not allow passing: take a card action."
        if action is None:
            verb = "leave out" if move.kind in CARD_ACTIONS else "have no action called"
            return f"These rules {verb} {move.kind}."
        if not action.aimed:
            return f"To {move.kind}, name no seat."
        if move.target == self.waiting[0]:
            return f"Aim {move.kind} at another player."
        return f"Name a seat from 0 to {self.players - 1}, not {move.target}."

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


def _can_act(piles: Piles, rules: Rules, chips: Chips, locked: tuple[int, ...], seat: int) -> bool:
    targets = _in_play(chips, locked)
    if seat not in targets:
        return False
    if piles.hands[seat] and rules.can_always_add:  # the usual case, without listing the moves
        return True
    return bool(card_moves(piles, rules, seat, targets, chips.stacks[seat]).kinds)


def _next_turn(
    rules: Rules,
    piles: Piles,
    chips: Chips,
    locked: tuple[int, ...],
    number: int,
    phase: str,
    waiting: tuple[int, ...],
    history: tuple[Step, ...],
    seen: tuple[Seen, ...],
) -> State:
    """Skip the seats that have nothing to decide, and the phases in which nobody has."""
    while len(chips.live) > 1:
        while waiting:
            if (
                betting.must_act(chips, waiting[0])
                if phase == "betting"
                else phase == "opening" or _can_act(piles, rules, chips, locked, waiting[0])
            ):
                return State(rules, piles, chips, locked, number, phase, waiting, history, seen)
            waiting = waiting[1:]
        if phase == "cards":
            phase = "betting"
        elif number < rules.rounds:
            number, phase, chips = number + 1, "cards", betting.next_round(chips)
        else:
            break
        waiting = turn_order(len(chips.stacks), number - 1 if rules.rotate_lead else 0)
    return State(
        rules, piles, chips, locked, number, "over", (), history, seen, settle(piles, chips, rules)
    )


def start(
    players: int,
    rules: Rules | None = None,
    *,
    seed: int | None = None,
    deck: str | Iterable[Card] | None = None,
    stacks: Sequence[int] | None = None,
) -> State:
    """A new deal. A given ``deck`` gives seat 0 its hand, then seat 1, …, then the draws."""
    require_whole("players", players, 2, MAX_PLAYERS)
    rules = rules or STANDARD_RULES
    size = rules.hand_size
    if deck is None:
        rules.require_playable(players)
        order = tuple(shuffled(full_deck(rules.jokers), Random(seed)))
    else:
        order = tuple(as_cards(deck))
        if sum(card.is_joker for card in order) > rules.jokers:
            allowed = f"with {counted(rules.jokers, 'joker')}" if rules.jokers else "without jokers"
            raise ValueError(f"These rules of Trinity Poker are played {allowed}.")
        if len(order) < size * players:
            raise ValueError(f"{players} players need {size * players} cards, not {len(order)}.")
    stacks = (rules.stack,) * players if stacks is None else tuple(stacks)
    if len(stacks) != players:
        raise ValueError(f"{players} players need {players} stacks, not {len(stacks)}.")
    for stack in stacks:
        require_whole("Each stack", stack, 1)
    hands = tuple([order[size * seat : size * (seat + 1)] for seat in range(players)])
    piles = Piles(hands, ((),) * players, ((),) * players, order[size * players :])
    chips = betting.antes(stacks, rules.ante)
    return State(rules, piles, chips, (), 0, "opening", turn_order(players, 0), ())
