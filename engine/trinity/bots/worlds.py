"""Guesses at the hidden cards, and quick card-only play from them to the showdown."""

from collections.abc import Sequence
from random import Random

from engine.cards import Card, full_deck
from engine.hands.counting import share_below
from engine.hands.lookup import evaluate
from engine.hands.values import Category
from engine.trinity.bots.sizing import best_first, cards_for, use_of
from engine.trinity.moves import Move
from engine.trinity.piles import scoring_cards
from engine.trinity.routes import DECK, Pile, Route, opening_route, routes_of
from engine.trinity.state import turn_order
from engine.trinity.view import View

Routes = list[dict[tuple[str, int | None], Route]]
"""For each seat, by kind and target."""


class World:
    """One way that all the cards could lie, given what a seat has seen."""

    __slots__ = ("places", "players", "routes", "view")

    def __init__(self, view: View, routes: Routes, places: list[Pile]) -> None:
        self.view, self.routes, self.places, self.players = view, routes, places, len(routes)

    def hand(self, seat: int) -> Pile:
        return self.places[seat]

    def bet(self, seat: int) -> Pile:
        return self.places[self.players + seat]

    @classmethod
    def guess(cls, view: View, rng: Random) -> "World":
        """Deal the unseen cards, and replay every move with them as a sensible player would."""
        rules, seats = view.rules, range(len(view.seats))
        known = {*view.hand, *view.bet_pile, *view.discard_pile}
        known.update(card for seat in view.seats for card in seat.open_discards)
        unseen = [card for card in full_deck(rules.jokers) if card not in known]
        rng.shuffle(unseen)
        # Known cards only stand in for themselves, or run out last.
        pack, size = (*sorted(known), *unseen)[::-1], rules.hand_size
        hands = [pack[seat * size : (seat + 1) * size] for seat in seats]
        routes = [routes_of(rules.card_actions, len(seats), seat) for seat in seats]
        world = cls(view, routes, [*hands, *[()] * (2 * len(seats)), pack[len(seats) * size :]])
        looked_at = world._replay(rng)
        pinned = world._where_they_lie(looked_at)
        world._put_back(known, unseen)
        world._pin(pinned, known)
        return world

    def _replay(self, rng: Random) -> dict[Card, Card]:
        """Gives the real card behind each stand-in that the viewer has looked at."""
        rules = self.view.rules
        real: dict[Card, Card] = {}
        looks = {look.step: look.cards for look in self.view.seen}
        for step, (seat, _, kind, count, target, _) in enumerate(self.view.history):
            if kind not in rules.named:
                continue
            if step in looks:
                stand_ins = self.routes[seat][kind, target].shown(self.places)
                real.update(zip(stand_ins, looks[step], strict=True))
            cards: Pile = ()
            if count:
                ordered = best_first(self.hand(seat), self.bet(seat))
                decoy = kind == "open" and count == 1 and rng.random() < 0.7
                cards = ordered[-1:] if decoy else cards_for(rules, kind, ordered, count)
            self.play(seat, Move(kind, cards, target))
        return real

    def _where_they_lie(self, real: dict[Card, Card]) -> dict[Card, tuple[int, int]]:
        """The place and depth of each card that was looked at, or lies face up."""
        found: dict[Card, tuple[int, int]] = {}
        for place, pile in enumerate(self.places if real else ()):
            found |= {real[card]: (place, at) for at, card in enumerate(pile) if card in real}
        for seat, public in enumerate(self.view.seats):
            if public.top_card is not None:
                found.pop(public.top_card, None)  # so that it is pinned last
                found[public.top_card] = self.players + seat, public.bet_pile - 1
        return found

    def _put_back(self, known: set[Card], unseen: list[Card]) -> None:
        """Known cards go where they really are, and spare ones wherever those stood in."""
        view, players, me = self.view, self.players, self.view.seat or 0
        real: dict[int, Pile] = {}
        if view.rules.open_discards:
            real = {2 * players + seat: each.open_discards for seat, each in enumerate(view.seats)}
        real |= {me: view.hand, players + me: view.bet_pile, 2 * players + me: view.discard_pile}
        hidden = [place for place in range(3 * players) if place not in real]
        placed = {card for place in hidden for card in self.places[place]}
        spare = [card for card in unseen if card not in placed]
        for place in hidden:
            self.places[place] = tuple(
                [spare.pop() if c in known else c for c in self.places[place]]
            )
        for place, pile in real.items():
            self.places[place] = tuple(pile)
        self.places[DECK] = tuple(reversed(spare))

    def _pin(self, pinned: dict[Card, tuple[int, int]], known: set[Card]) -> None:
        for card, (place, depth) in pinned.items():
            there = self.places[place][depth : depth + 1]
            if there and not known & {card, *there}:
                other = {card: there[0], there[0]: card}
                self.places = [tuple([other.get(c, c) for c in pile]) for pile in self.places]

    def strength(self, seat: int) -> float:
        return share_below(evaluate(self.bet(seat) + self.hand(seat)))

    def play(self, seat: int, move: Move) -> None:
        kind, cards, target, _ = move
        opens = kind == "open"
        route = opening_route(self.players, seat) if opens else self.routes[seat][kind, target]
        route.move_cards(self.places, cards)

    def share_after(
        self, move: Move | None, barred: str | None, attackers: Sequence[bool]
    ) -> float:
        """The viewer's share of the win after this move, if everyone then plays plainly."""
        view, world = self.view, World(self.view, self.routes, self.places[:])
        me, rules, live = view.seat or 0, view.rules, view.chips.live
        acting = [seat for seat in live if not view.seats[seat].locked]
        if move:
            world.play(me, move)
            if rules.allow_lock and use_of(move, me, rules) == "lock":
                acting.remove(me)
        if view.phase == "opening":
            for seat in range(me + 1, self.players):
                ordered = best_first(world.hand(seat))
                nearly_all = ordered[:-1] if attackers[seat] else ()
                world.play(seat, Move("open", nearly_all or ordered[-1:]))
        for number in range(view.round + (view.phase != "cards"), rules.rounds + 1):
            order = turn_order(self.players, number - 1 if rules.rotate_lead else 0)
            for seat in order[order.index(me) + 1 :] if number == view.round else order:
                if seat in acting:
                    last = number == rules.rounds
                    world._act(seat, acting, last, barred if seat == me else None, attackers[seat])
        values = [evaluate(scoring_cards(rules, world.bet(seat))) for seat in live]
        best = max(values)
        return (values[live.index(me)] == best) / values.count(best)

    def _act(
        self, seat: int, acting: list[int], last: bool, barred: str | None, attacks: bool
    ) -> None:
        """Plain play knows only the published actions, and those only if the version has them."""
        places, routes = self.places, self.routes[seat]
        hand, pile, discards = places[seat : DECK : self.players]
        held = evaluate(pile + hand).category
        can_add = hand and barred != "add" and ("add", None) in routes
        if last and can_add and (len(pile) < 4 or held > evaluate(pile).category):
            add = routes["add", None]
            add.move_cards(places, best_first(hand, pile)[: None if add.action.many else 1])
        elif (
            discards
            and barred != "recover own"
            and ("recover", seat) in routes
            and evaluate(pile + hand + discards[-1:]).category > held
        ):
            routes["recover", seat].move_cards(places)
        elif (
            can_add
            and places[DECK]
            and barred != "swap"
            and ("swap", None) in routes
            and not (last or attacks)
            and held < Category.STRAIGHT
        ):
            routes["swap", None].move_cards(places, best_first(hand, pile)[-1:])
        elif barred != "remove other":
            piles = [
                (len(places[self.players + other]), other) for other in acting if other != seat
            ]
            size, target = max(piles, default=(0, 0))
            if size and ("remove", target) in routes:
                routes["remove", target].move_cards(places)
