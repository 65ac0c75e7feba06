"""Guesses at the hidden cards, and quick card-only play from them to the showdown."""

from collections.abc import Sequence
from random import Random

from engine.cards import Card, full_deck
from engine.hands.counting import share_below
from engine.hands.lookup import evaluate
from engine.trinity.moves import Move
from engine.trinity.piles import recovery
from engine.trinity.state import turn_order
from engine.trinity.view import View

_DECK = full_deck()


def use_of(move: Move, seat: int | None) -> str:
    if move.target is not None:
        return f"{move.kind} {'own' if move.target == seat else 'other'}"
    return "lock" if move.kind == "open" and len(move.cards) == 5 else move.kind


def best_first(cards: Sequence[Card], beside: Sequence[Card] = ()) -> tuple[Card, ...]:
    """Matched ranks first, then cards of a nearly made flush, then high cards."""
    ranks, suits = [0] * 13, [0] * 4
    for card in (*cards, *beside):
        ranks[card >> 2] += 1
        suits[card & 3] += 1
    return tuple(sorted(cards, key=lambda c: (ranks[c >> 2], suits[c & 3] >= 4, c), reverse=True))


class World:
    """One way that all the cards could lie, given what a seat has seen."""

    __slots__ = ("bets", "deck", "discards", "hands", "view")

    def __init__(
        self,
        view: View,
        hands: list[list[Card]],
        bets: list[list[Card]],
        discards: list[list[Card]],
        deck: list[Card],
    ) -> None:
        self.view, self.hands, self.bets, self.discards, self.deck = (
            view,
            hands,
            bets,
            discards,
            deck,
        )

    @classmethod
    def guess(cls, view: View, rng: Random) -> "World":
        """Deal the unseen cards, and replay every move with them as a sensible player would."""
        me, players = view.seat or 0, len(view.seats)
        known = {*view.hand, *view.bet_pile, *view.discard_pile}
        known.update(card for seat in view.seats for card in seat.open_discards)
        unseen = [card for card in _DECK if card not in known]
        rng.shuffle(unseen)
        pack = [
            *sorted(known),
            *unseen,
        ]  # known cards only stand in for themselves, or run out last
        hands = [[pack.pop() for _ in range(5)] for _ in range(players)]
        world = cls(view, hands, [[] for _ in hands], [[] for _ in hands], pack)
        for seat, _, kind, count, target, _ in view.history:
            if kind in ("open", "add"):
                ordered = best_first(hands[seat], world.bets[seat])
                decoy = kind == "open" and count == 1 and rng.random() < 0.7
                world.play(seat, Move(kind, ordered[-1:] if decoy else ordered[:count]))
            elif kind == "swap":
                world.play(seat, Move(kind, best_first(hands[seat], world.bets[seat])[-1:]))
            elif target is not None:
                world.play(seat, Move(kind, target=target))
        world._put_back(me, known, unseen)
        return world

    def _put_back(self, me: int, known: set[Card], unseen: list[Card]) -> None:
        """Known cards go where they really are, and spare ones wherever those stood in."""
        view = self.view
        hidden = [self.hands, self.bets] + ([] if view.rules.open_discards else [self.discards])
        piles = [pile for kind in hidden for seat, pile in enumerate(kind) if seat != me]
        placed = {card for pile in piles for card in pile}
        self.deck = [card for card in unseen if card not in placed]
        for pile in piles:
            pile[:] = [self.deck.pop() if card in known else card for card in pile]
        if view.rules.open_discards:
            self.discards = [list(seat.open_discards) for seat in view.seats]
        self.hands[me], self.bets[me] = list(view.hand), list(view.bet_pile)
        self.discards[me] = list(view.discard_pile)

    def copy(self) -> "World":
        hands, bets, discards = (
            [pile[:] for pile in kind] for kind in (self.hands, self.bets, self.discards)
        )
        return World(self.view, hands, bets, discards, self.deck[:])

    def strength(self, seat: int) -> float:
        return share_below(evaluate(self.bets[seat] + self.hands[seat]))

    def play(self, seat: int, move: Move) -> None:
        kind, cards, target, _ = move
        for card in cards:
            self.hands[seat].remove(card)
        if kind == "swap":
            self.discards[seat] += cards
            self.hands[seat].append(self.deck.pop())
        elif target is None:
            self.bets[seat] += cards
        elif kind == "remove":
            self.discards[target].append(self.bets[target].pop())
        else:
            source, receiver = recovery(self.view.rules, seat, target)
            self.bets[receiver].append(self.discards[source].pop())

    def share_after(
        self, move: Move | None, barred: str | None, attackers: Sequence[bool]
    ) -> float:
        """The viewer's share of the win after this move, if everyone then plays plainly."""
        view, world = self.view, self.copy()
        me, rules, live = view.seat or 0, view.rules, view.chips.live
        acting = [seat for seat in live if not view.seats[seat].locked]
        if move:
            world.play(me, move)
            if rules.allow_lock and use_of(move, me) == "lock":
                acting.remove(me)
        if view.phase == "opening":
            for seat in range(me + 1, len(view.seats)):
                ordered = best_first(world.hands[seat])
                world.play(seat, Move("open", ordered[:4] if attackers[seat] else ordered[-1:]))
        for number in range(view.round + (view.phase != "cards"), rules.rounds + 1):
            order = turn_order(len(view.seats), number - 1 if rules.rotate_lead else 0)
            for seat in order[order.index(me) + 1 :] if number == view.round else order:
                if seat in acting:
                    last = number == rules.rounds
                    world._act(seat, acting, last, barred if seat == me else None, attackers[seat])
        top_five = rules.scoring == "top_five"
        values = [
            evaluate(world.bets[seat][-5:] if top_five else world.bets[seat]) for seat in live
        ]
        best = max(values)
        return (values[live.index(me)] == best) / values.count(best)

    def _act(
        self, seat: int, acting: list[int], last: bool, barred: str | None, attacks: bool
    ) -> None:
        hand, pile, discards = self.hands[seat], self.bets[seat], self.discards[seat]
        held = evaluate(pile + hand).category
        can_add = hand and barred != "add"
        if last and can_add and (len(pile) < 4 or held > evaluate(pile).category):
            pile += best_first(hand, pile)
            hand.clear()
        elif (
            discards
            and barred != "recover own"
            and evaluate(pile + hand + discards[-1:]).category > held
        ):
            pile.append(discards.pop())
        elif can_add and self.deck and barred != "swap" and not (last or attacks) and held < 4:
            self.play(seat, Move("swap", best_first(hand, pile)[-1:]))
        elif barred != "remove other":
            piles = [(len(self.bets[other]), other) for other in acting if other != seat]
            size, target = max(piles, default=(0, 0))
            if size:
                self.discards[target].append(self.bets[target].pop())
