"""One deal of Trinity Poker, as an immutable state: what may be done, and what follows."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from engine.cards import Card, Cards, as_cards, full_deck, shuffled
from engine.errors import IllegalMoveError, require_whole
from engine.game import check_seat
from engine.trinity import betting
from engine.trinity.actions import CHIP_ACTIONS, how_often
from engine.trinity.betting import Chips
from engine.trinity.moves import CARD_ACTIONS, Move, Moves, Spread, belongs_in
from engine.trinity.piles import Piles, card_moves
from engine.trinity.routes import Route, opening_route, routes_in
from engine.trinity.rules import MAX_PLAYERS, STANDARD_RULES, Rules
from engine.trinity.schedule import WITH_BETS, Turn, after
from engine.trinity.showdown import Outcome, settle
from engine.trinity.view import SeatView, Seen, Step, View, step_of, used_up
from engine.words import counted, listed

_EXPECTED = {
    "opening": "First put one or more cards down as your bet pile.",
    "cards": "It is time for a card action: {actions}.",
    "betting": "It is time to bet, not to move cards.",
    "either": "It is time to check or bet, or for a card action: {actions}.",
    "over": "The deal is over.",
}


class State(NamedTuple):
    rules: Rules
    piles: Piles
    chips: Chips
    locked: tuple[int, ...]
    turn: Turn
    history: tuple[Step, ...]
    seen: tuple[Seen, ...] = ()
    outcome: Outcome | None = None

    @property
    def players(self) -> int:
        return len(self.chips.stacks)

    @property
    def to_move(self) -> int | None:
        return self.turn.seat

    @property
    def round(self) -> int:
        return self.turn.round

    @property
    def phase(self) -> str:
        return self.turn.phase

    def share_won(self, seat: int) -> float:
        """A seat's share of the win: 1, 0, or a part in a tie. It is 0 until the deal is over."""
        winners = self.outcome.winners if self.outcome else ()
        return 1 / len(winners) if seat in winners else 0.0

    def legal_moves(self) -> Moves:
        turn = self.turn
        phase, waiting = turn.phase, turn.waiting
        if phase == "betting":
            return betting.chip_moves(self.chips, self.rules, waiting[0])
        if phase == "opening":
            hand = self.piles.hands[waiting[0]]
            return Moves((), (Spread("open", None, 1, len(hand)),), hand)
        if phase == "over":
            return Moves()
        moves = self.card_moves(waiting[0])
        if phase == "either" and betting.must_act(self.chips, waiting[0]):
            return moves.along_with(betting.chip_moves(self.chips, self.rules, waiting[0]))
        return moves

    def card_moves(self, seat: int) -> Moves:
        """The card actions that a seat could take, if it were its turn for one."""
        return _card_moves(self.rules, self.piles, self.chips, self.locked, self.history, seat)

    def apply(self, move: Move | str) -> "State":
        if not isinstance(move, Move):
            move = Move.parse(move, self.rules)
        rules, piles, chips, locked, turn, history, seen, _ = self
        kind, cards, target, amount = move
        phase = turn.phase
        if kind in CHIP_ACTIONS and phase in WITH_BETS:
            seat = turn.waiting[0]
            if phase == "either" and not betting.must_act(chips, seat):
                raise IllegalMoveError("A bet needs two players with chips. Take a card action.")
            chips = betting.act(chips, rules, seat, move)
            if kind == "call":
                amount = self.chips.owed(seat)
        elif belongs_in(phase, kind):
            seat, places = turn.waiting[0], piles.places()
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
        history = (*history, step_of(seat, turn.round, kind, len(cards), target, amount))
        if len(chips.live) > 1:
            turn = after(turn, seat, kind in ("bet", "raise"))
        return _skip_idle(rules, piles, chips, locked, turn, history, seen)

    def view(self, seat: int | None) -> View:
        """What a seat may know; with None, what an onlooker may."""
        check_seat(seat, self.players)
        hands, bets, discards, deck, table = self.piles
        hand, bet_pile, discard_pile = [
            Cards(() if seat is None else piles[seat]) for piles in (hands, bets, discards)
        ]
        return View(
            rules=self.rules,
            seat=seat,
            turn=self.turn,
            hand=hand,
            bet_pile=bet_pile,
            discard_pile=discard_pile,
            seats=tuple(map(self._public_view, range(self.players))),
            chips=self.chips,
            deck=len(deck),
            history=self.history,
            moves=self.legal_moves() if seat == self.to_move else Moves(),
            outcome=self.outcome,
            seen=tuple([look for look in self.seen if look.seat == seat]),
            table=Cards(table),
        )

    def _public_view(self, seat: int) -> SeatView:
        bet_pile, discards = self.piles.bets[seat], self.piles.discards[seat]
        return SeatView(
            hand=len(self.piles.hands[seat]),
            bet_pile=len(bet_pile),
            discard_pile=len(discards),
            open_discards=Cards(discards if self.rules.open_discards else ()),
            locked=seat in self.locked,
            folded=seat not in self.chips.live,
            top_card=bet_pile[-1] if self.rules.face_up and bet_pile else None,
        )

    def _route(self, move: Move, sizes: list[int]) -> Route:
        """How this move would go, unless the rules refuse it."""
        kind, cards, target, _ = move
        seat, players = self.turn.waiting[0], len(self.piles.hands)
        if kind == "open":
            route = opening_route(players, seat) if target is None else None
        else:
            route = routes_in(self.rules, players, seat).get((kind, target))
        if route is None or not (target is None or type(target) is int):
            raise IllegalMoveError(self._why_no_route(move))
        action = route.action
        if seat in self.locked:
            raise IllegalMoveError("You locked your pile, so you take no card actions.")
        if action.uses and kind in used_up(self.rules, self.history, seat):
            raise IllegalMoveError(f"You may {kind} only {how_often(action.uses)} a deal.")
        if target is not None and target not in self.chips.live:
            raise IllegalMoveError("That player has folded, so their piles are out of play.")
        if target in self.locked:
            raise IllegalMoveError("That player locked their pile, so nobody can touch it.")
        if action.cost > self.chips.stacks[seat]:
            raise IllegalMoveError(f"You need {counted(action.cost, 'chip')} to {kind}.")
        if action.many and not cards:
            raise IllegalMoveError("Choose at least one card from your hand.")
        if not route.allows(sizes, times := route.times(len(cards))):
            raise IllegalMoveError(route.fault(sizes, times))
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
        if move.target == self.to_move:
            return f"Aim {move.kind} at another player."
        return f"Name a seat from 0 to {self.players - 1}, not {move.target}."

    def __repr__(self) -> str:
        return f"<Trinity Poker, round {self.round}, {self.phase}, seat {self.to_move} to move>"

    def _repr_html_(self) -> str:
        return self.view(None)._repr_html_()


def _in_play(chips: Chips, locked: tuple[int, ...]) -> tuple[int, ...]:
    """The seats that take card actions and can be acted on."""
    return tuple([seat for seat in chips.live if seat not in locked]) if locked else chips.live


def _card_moves(
    rules: Rules,
    piles: Piles,
    chips: Chips,
    locked: tuple[int, ...],
    history: tuple[Step, ...],
    seat: int,
) -> Moves:
    targets = _in_play(chips, locked)
    if seat not in targets:
        return Moves(order=rules.kinds)
    spent = used_up(rules, history, seat) if rules.limits else ()
    return card_moves(piles, rules, seat, targets, chips.stacks[seat], spent)


def _skip_idle(
    rules: Rules,
    piles: Piles,
    chips: Chips,
    locked: tuple[int, ...],
    turn: Turn,
    history: tuple[Step, ...],
    seen: tuple[Seen, ...],
) -> State:
    """The state at the first turn, from this one on, whose seat has something to decide."""
    while turn.waiting and len(chips.live) > 1:
        if turn.clears_bets and chips.acted:
            chips = betting.cleared(chips)
        phase, seat = turn.phase, turn.waiting[0]
        has_a_move = phase == "opening" or (phase != "cards" and betting.must_act(chips, seat))
        may_move_cards = phase != "betting" and seat in chips.live and seat not in locked
        if not has_a_move and may_move_cards:
            can_add = piles.hands[seat] and rules.can_always_add  # usual, and needs no list
            has_a_move = bool(
                can_add or _card_moves(rules, piles, chips, locked, history, seat).kinds
            )
        if has_a_move:
            return State(rules, piles, chips, locked, turn, history, seen)
        turn = after(turn, seat, False)
    outcome = settle(piles, chips, rules)
    return State(rules, piles, chips, locked, turn.ended(), history, seen, outcome)


def _checked_stacks(stacks: Iterable[int], players: int) -> tuple[int, ...]:
    checked = tuple(stacks)
    if len(checked) != players:
        raise ValueError(f"{players} players need {players} stacks, not {len(checked)}.")
    for stack in checked:
        require_whole("Each stack", stack, 1)
    return checked


def start(
    players: int,
    rules: Rules | None = None,
    *,
    seed: int | None = None,
    deck: str | Iterable[Card] | None = None,
    stacks: Sequence[int] | None = None,
) -> State:
    """A new deal. A given ``deck`` gives each seat its hand, then any shared cards, then draws."""
    require_whole("players", players, 2, MAX_PLAYERS)
    rules = rules or STANDARD_RULES
    rules.require_no_house_rules()
    size, held = rules.hand_size, rules.hand_size * players
    dealt = held + rules.shared
    if deck is None:
        rules.require_playable(players)
        order = tuple(shuffled(full_deck(rules.jokers), Random(seed)))
    else:
        order = tuple(as_cards(deck))
        if sum(card.is_joker for card in order) > rules.jokers:
            allowed = f"with {counted(rules.jokers, 'joker')}" if rules.jokers else "without jokers"
            raise ValueError(f"These rules of Trinity Poker are played {allowed}.")
        if len(order) < dealt:
            raise ValueError(f"{players} players need {dealt} cards, not {len(order)}.")
    stacks = (rules.stack,) * players if stacks is None else _checked_stacks(stacks, players)
    hands = tuple([order[size * seat : size * (seat + 1)] for seat in range(players)])
    empty = ((),) * players
    piles = Piles(hands, bets=empty, discards=empty, deck=order[dealt:], table=order[held:dealt])
    chips = betting.antes(stacks, rules.ante if rules.has_betting else 0)
    return State(rules, piles, chips, locked=(), turn=rules.schedule(players).stage(0), history=())
