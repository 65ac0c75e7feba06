"""How the cards stand between a seat and each rival, as numbers that a network can judge."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import log

from engine.cards import FIRST_JOKER, Card, full_deck
from engine.hands.counting import share_below
from engine.hands.lookup import evaluate
from engine.hands.values import HandValue
from engine.trinity.actions import CHIP_ACTIONS
from engine.trinity.moves import Move
from engine.trinity.routes import TABLE, Pile, opening_route, routes_of
from engine.trinity.scoring import FULL_HAND, cards_short, scoring_cards, worth_adding
from engine.trinity.view import View

Row = list[float]
_MOST_TURNS = 3
_TURNS = [[float(left == each) for each in range(_MOST_TURNS + 1)] for left in range(4)]


class Position:
    """Any action is tried by moving cards, with stand-ins for the unseen ones.

    A stand-in that reaches the seat counts only as one more unknown card, so nothing is sampled.
    """

    def __init__(self, view: View, barred: str | None = None) -> None:
        self.view = view
        self.me, self.players = view.seat or 0, len(view.seats)
        self.rivals = [seat for seat in view.chips.live if seat != self.me]
        self.places, self.known = _with_stand_ins(view)
        rules = view.rules
        self.turns, self.goes_low = view.later_card_turns(), rules.wins == "lowest"

        def may(seat: int, kind: str) -> bool:
            return kind in rules.named and view.uses_left(kind, seat) != 0

        self.can_add = rules.hand_can_score and barred != "add" and view.uses_left("add") != 0
        self.setting = [
            (min(rules.hand_size, 8) - 5) / 2,
            rules.jokers / 2,
            rules.scoring == "top_five",
            self.can_add,
            may(self.me, "swap") and barred != "swap",
            any(may(seat, "remove") for seat in view.chips.live),
            may(self.me, "recover") and barred != "recover own",
            rules.recover_other == "steal",
        ]
        self.records = {seat: self._record(seat) for seat in self.rivals}

    def rows(self, move: Move | None = None) -> list[Row]:
        """The network's inputs for each rival: after this move, or as things stand in the betting.

        In the betting, the tells in a rival's card play are zeroed. Otherwise a rival could take
        pot after pot by locking a poor hand as if it were a good one.
        """
        view = self.view
        places, locked = self._after(move)
        turns = 0 if locked else self.turns
        mine = [*self.setting, *self._mine(places, turns), locked]
        rows = []
        for seat in self.rivals:
            hand, pile, discards = map(len, places[seat : TABLE : self.players])
            cards_lost = view.rules.hand_size - hand - pile
            lost = max(-2, min(cards_lost, 3)) / 2
            facts, past_play = self.records[seat]
            tells = [*past_play, *_sizes_shown(hand, pile, discards)]
            row = [*mine, lost, *facts, *(tells if move else [0] * len(tells))]
            if self.goes_low or view.rules.has_table:
                row += self._lengths_and_table(places, seat, turns)
            rows.append(row)
        return rows

    def _after(self, move: Move | None) -> tuple[list[Pile], bool]:
        """Where the cards would lie, and whether the seat's pile would be locked."""
        rules, me = self.view.rules, self.me
        if move is None or move.kind in CHIP_ACTIONS:
            return self.places, self.view.seats[me].locked
        places = self.places[:]
        if move.kind == "open":
            opening_route(self.players, me).move_cards(places, move.cards)
            return places, rules.locks(len(move.cards))
        routes = routes_of(rules.card_actions, self.players, me)
        routes[move.kind, move.target].move_cards(places, move.cards)
        return places, False

    def _known(self, cards: Pile) -> Pile:
        return tuple([card for card in cards if card in self.known])

    def _strength(self, cards: Pile) -> tuple[float, float]:
        return _strength(evaluate(self._known(cards)), self.goes_low)

    def _mine(self, places: Sequence[Pile], turns: int) -> Row:
        """The seat's strength now, after one or two attacks, and with what it could add."""
        rules, table = self.view.rules, places[TABLE]
        hand, pile, discards = places[self.me : TABLE : self.players]
        hand = hand if turns and self.can_add else ()
        counted, spare = scoring_cards(rules, pile, table), self._known(hand)
        held = self._known(counted) + worth_adding(rules, spare, counted)
        with_discard = spare + self._known(discards[-1:] if turns else ())
        return [
            *self._strength(counted),
            *self._strength(scoring_cards(rules, pile[:-1], table)),
            *self._strength(scoring_cards(rules, pile[:-2], table)),
            *self._strength(held),
            *self._strength(counted + worth_adding(rules, with_discard, counted)),
            *_draws(held),
            min(len(pile), 7) / 5,
            min(len(hand), 7) / 5,
            bool(hand),
            min(len(hand) - len(spare), 3),
            min(len(pile) - len(self._known(pile)), 3),
            *_TURNS[min(turns, _MOST_TURNS)],
        ]

    def _lengths_and_table(self, places: Sequence[Pile], rival: int, turns: int) -> Row:
        """What matters only with shared cards, or where a short hand loses to any longer one."""
        rules, table = self.view.rules, places[TABLE]
        row = [min(len(table), 7) / 3, *self._strength(table), *_draws(self._known(table))]
        their_turns = not self.view.seats[rival].locked and self.view.later_card_turns(rival)
        for seat, can_add in ((self.me, turns), (rival, their_turns)):
            hand, pile, _ = places[seat : TABLE : self.players]
            laid = pile + table
            row += [cards_short(laid) == 0, cards_short(laid) == 1, len(laid) > FULL_HAND]
            row += [min(cards_short(laid + hand if can_add else laid), 2)]
        hand, pile, _ = places[self.me : TABLE : self.players]
        beside = pile + table
        drawing_to = beside + worth_adding(rules, self._known(hand), beside)[:-1]
        return [*row, *self._strength(drawing_to)]

    def _record(self, seat: int) -> tuple[Row, Row]:
        """What no move of ours changes: facts about a rival, and tells that they could fake."""
        view, public = self.view, self.view.seats[seat]
        steps = [step for step in view.history if step.seat == seat]
        opened = steps[0].cards if steps else 0
        kinds = [step.kind for step in steps]
        turns = view.later_card_turns(seat)
        seen = _cards_seen_of(view, seat)
        last_order = view.turn.schedule.stage(view.turn.schedule.last_stage).waiting
        facts = [
            last_order.index(seat) > last_order.index(self.me),
            min(self.turns, _MOST_TURNS) / 2,
            min(len(seen), 5) / 3,
            _strength(evaluate(list(seen)), self.goes_low)[0],
            max(seen, default=26) / 26 - 1,
        ]
        tells = [
            *_TURNS[0 if public.locked else min(turns, _MOST_TURNS)],
            public.locked,
            *(opened == 0, opened == 1, opened == 2),
            min(kinds.count("swap"), 3) / 2,
            "add" in kinds,
        ]
        return facts, tells


def _cards_seen_of(view: View, rival: int) -> set[Card]:
    """Cards that the seat has seen in a rival's hand or bet pile."""
    top_card = view.seats[rival].top_card
    seen = {top_card} if top_card else set()
    for look in view.seen:
        step = view.history[look.step]
        if step.target == rival and view.rules.named[step.kind].looks != "their discards":
            seen.update(look.cards)
    return seen


def _sizes_shown(hand: int, pile: int, discards: int) -> Row:
    """Inputs from how many cards a rival has in each place. The last says that tells are used."""
    of_pile = [min(pile, 7) / 5, pile == 0, pile == 1]
    of_hand = [min(hand, 7) / 5, hand == 0]
    return [*of_pile, *of_hand, discards > 0, True]


def _with_stand_ins(view: View) -> tuple[list[Pile], set[Card]]:
    """Every place's cards, with spare ones for those that are hidden; and the known cards."""
    known = {*view.hand, *view.bet_pile, *view.discard_pile, *view.table}
    for public in view.seats:
        known.update(public.open_discards, [public.top_card] if public.top_card else ())
    spare = [card for card in full_deck(view.rules.jokers) if card not in known]

    def pile(size: int, top: Pile = ()) -> Pile:
        return (*[spare.pop() for _ in range(size - len(top))], *top)

    def piles_of(seat: int) -> tuple[Pile, Pile, Pile]:
        if seat == view.seat:
            return tuple(view.hand), tuple(view.bet_pile), tuple(view.discard_pile)
        public = view.seats[seat]
        face_up = (public.top_card,) if public.top_card else ()
        hand, bet_pile = pile(public.hand), pile(public.bet_pile, face_up)
        return hand, bet_pile, pile(public.discard_pile, public.open_discards)

    hands, bet_piles, discard_piles = zip(*map(piles_of, range(len(view.seats))), strict=True)
    return [*hands, *bet_piles, *discard_piles, tuple(view.table), tuple(spare)], known


@lru_cache(maxsize=1 << 14)
def _strength(value: HandValue, goes_low: bool) -> tuple[float, float]:
    """The share of dealt hands that it beats, and the same on a scale that spreads the best."""
    share = 1 - share_below(value) if goes_low else share_below(value)
    return 2 * share - 1, -log(1.0005 - share) / 3


def _draws(cards: Sequence[Card]) -> tuple[float, float, float]:
    """Jokers held, and whether one more card could make a flush, or a straight."""
    of_suit = [0] * 4
    rank_bits = jokers = 0
    for card in cards:  # a card is the number 4 × rank + suit
        if card >= FIRST_JOKER:
            jokers += 1
        else:
            of_suit[card & 3] += 1
            rank_bits |= 1 << (card >> 2)
    return jokers, max(of_suit) + jokers >= 4, _most_of_a_straight(rank_bits) + jokers >= 4


@cache
def _most_of_a_straight(rank_bits: int) -> int:
    """The most of these ranks, one bit for each, that fall within five in a row."""
    with_low_ace = rank_bits << 1 | rank_bits >> 12
    return max((with_low_ace >> low & 0b11111).bit_count() for low in range(10))
