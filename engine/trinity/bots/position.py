"""How the cards stand between a seat and each rival, as numbers that a network can judge."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import log

from engine.cards import FIRST_JOKER, Card, full_deck
from engine.hands.counting import share_below
from engine.hands.lookup import evaluate
from engine.hands.values import HandValue
from engine.trinity.moves import Move
from engine.trinity.piles import scoring_cards
from engine.trinity.routes import Pile, opening_route, routes_of
from engine.trinity.state import turn_order
from engine.trinity.view import View

Row = list[float]
_MOST_TURNS = 3
_TURNS = [[float(left == each) for each in range(_MOST_TURNS + 1)] for left in range(4)]


class Position:
    """Any action is tried by moving cards, with stand-ins for the unseen ones.

    A stand-in that reaches the seat counts only as one more unknown card, so nothing is sampled.
    """

    def __init__(self, view: View, barred: str | None = None) -> None:
        self.view, self.me, self.players = view, view.seat or 0, len(view.seats)
        self.rivals = [seat for seat in view.chips.live if seat != self.me]
        self.places, self.known = _laid_out(view)
        rules = view.rules
        self.can_add = rules.hand_can_score and barred != "add"
        self.setting = [
            (min(rules.hand_size, 8) - 5) / 2,
            rules.jokers / 2,
            rules.scoring == "top_five",
            self.can_add,
            "swap" in rules.named and barred != "swap",
            "remove" in rules.named,
            "recover" in rules.named and barred != "recover own",
            rules.recover_other == "steal",
        ]
        self.records = {seat: self._record(seat) for seat in self.rivals}

    def rows(self, move: Move | None = None) -> list[Row]:
        """One for each rival: after this move, or as things stand in the betting.

        Betting is blind to how a rival chose to play their cards. Otherwise locking a poor hand,
        as only a good one would, would take pot after pot.
        """
        view, me, places = self.view, self.me, self.places
        locked = view.seats[me].locked
        if move:
            opens, places = move.kind == "open", places[:]
            routes = routes_of(view.rules.card_actions, self.players, me)
            route = opening_route(self.players, me) if opens else routes[move.kind, move.target]
            route.move_cards(places, move.cards)
            locked = opens and view.rules.locks(len(move.cards))
        turns = 0 if locked else view.rules.rounds - view.round
        mine = [*self.setting, *self._mine(places, turns), locked]
        rows = []
        for seat in self.rivals:
            hand, pile, discards = map(len, places[seat : -1 : self.players])
            lost = max(-2, min(view.rules.hand_size - hand - pile, 3)) / 2
            facts, signs = self.records[seat]
            signs = [*signs, min(pile, 7) / 5, pile == 0, pile == 1, min(hand, 7) / 5, hand == 0]
            signs += [discards > 0, True]
            rows.append([*mine, lost, *facts, *(signs if move else [0] * len(signs))])
        return rows

    def _mine(self, places: Sequence[Pile], turns: int) -> Row:
        rules, known = self.view.rules, self.known
        hand, pile, discards = places[self.me : -1 : self.players]
        hand = hand if turns and self.can_add else ()

        def strength(cards: Pile) -> tuple[float, float]:
            return _strength(evaluate([card for card in cards if card in known]))

        counted = scoring_cards(rules, pile)
        held = [card for card in counted + hand if card in known]
        return [
            *strength(counted),
            *strength(scoring_cards(rules, pile[:-1])),
            *strength(scoring_cards(rules, pile[:-2])),
            *_strength(evaluate(held)),
            *strength(counted + hand + (discards[-1:] if turns else ())),
            *_draws(held),
            min(len(pile), 7) / 5,
            min(len(hand), 7) / 5,
            bool(hand),
            min(sum([card not in known for card in hand]), 3),
            min(sum([card not in known for card in pile]), 3),
            *_TURNS[min(turns, _MOST_TURNS)],
        ]

    def _record(self, seat: int) -> tuple[Row, Row]:
        """What no move of ours changes: facts about a rival, and signs that they could fake."""
        view, rules, public = self.view, self.view.rules, self.view.seats[seat]
        steps = [step for step in view.history if step.seat == seat]
        opened, kinds = steps[0].cards if steps else 0, [step.kind for step in steps]
        follows = self._follows(seat, view.round)
        turns = rules.rounds - view.round + (view.phase == "cards" and follows)
        seen = {public.top_card} if public.top_card else set()
        for look in view.seen:
            step = view.history[look.step]
            if step.target == seat and rules.named[step.kind].looks != "their discards":
                seen.update(look.cards)
        facts = [
            self._follows(seat, rules.rounds),
            min(rules.rounds - view.round, _MOST_TURNS) / 2,
            min(len(seen), 5) / 3,
            _strength(evaluate(list(seen)))[0],
            max(seen, default=26) / 26 - 1,
        ]
        return facts, [
            *_TURNS[0 if public.locked else min(turns, _MOST_TURNS)],
            public.locked,
            *(opened == 0, opened == 1, opened == 2),
            min(kinds.count("swap"), 3) / 2,
            "add" in kinds,
        ]

    def _follows(self, seat: int, number: int) -> bool:
        lead = max(number - 1, 0) if self.view.rules.rotate_lead else 0
        order = turn_order(self.players, lead)
        return order.index(seat) > order.index(self.me)


def _laid_out(view: View) -> tuple[list[Pile], set[Card]]:
    known = {*view.hand, *view.bet_pile, *view.discard_pile}
    for public in view.seats:
        known.update(public.open_discards, [public.top_card] if public.top_card else ())
    spare = [card for card in full_deck(view.rules.jokers) if card not in known]

    def pile(size: int, top: Pile = ()) -> Pile:
        return (*[spare.pop() for _ in range(size - len(top))], *top)

    rows = [
        (tuple(view.hand), tuple(view.bet_pile), tuple(view.discard_pile))
        if seat == view.seat
        else (
            pile(public.hand),
            pile(public.bet_pile, (public.top_card,) if public.top_card else ()),
            pile(public.discard_pile, public.open_discards),
        )
        for seat, public in enumerate(view.seats)
    ]
    return [*(row[kind] for kind in range(3) for row in rows), tuple(spare)], known


@lru_cache(maxsize=1 << 14)
def _strength(value: HandValue) -> tuple[float, float]:
    """The share of dealt hands that it beats, and the same on a scale that spreads the best."""
    share = share_below(value)
    return 2 * share - 1, -log(1.0005 - share) / 3


def _draws(cards: Sequence[Card]) -> tuple[float, float, float]:
    """Jokers held, and whether one more card could make a flush, or a straight."""
    suits, ranks, jokers = [0] * 4, 0, 0
    for card in cards:
        if card >= FIRST_JOKER:
            jokers += 1
        else:
            suits[card & 3] += 1
            ranks |= 1 << (card >> 2)
    return jokers, max(suits) + jokers >= 4, _longest_run(ranks) + jokers >= 4


@cache
def _longest_run(ranks: int) -> int:
    with_low_ace = ranks << 1 | ranks >> 12
    return max((with_low_ace >> low & 0b11111).bit_count() for low in range(10))
