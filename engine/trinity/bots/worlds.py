"""Guesses at the hidden cards, and quick card-only play from them to the showdown."""

from collections.abc import Sequence
from random import Random

from engine.cards import Card, full_deck
from engine.hands.lookup import evaluate
from engine.trinity.bots.heuristics import (
    best_first,
    cards_for,
    is_made,
    is_worth_recovering,
    use_of,
    wanted,
)
from engine.trinity.moves import Move
from engine.trinity.routes import DECK, TABLE, Pile, Route, opening_route, routes_of
from engine.trinity.rules import Rules
from engine.trinity.schedule import WITH_CARDS
from engine.trinity.scoring import best_of, scoring_cards, share_beaten, worth_adding
from engine.trinity.view import View

Routes = list[dict[tuple[str, int | None], Route]]
"""For each seat, by kind and target."""


class World:
    """One way that all the cards could lie, given what a seat has seen."""

    __slots__ = ("places", "players", "routes", "uses_left", "view")

    def __init__(self, view: View, routes: Routes, places: list[Pile]) -> None:
        self.view, self.routes = view, routes
        self.places, self.players = places, len(routes)
        self.uses_left: dict[tuple[int, str], int] = {}
        """By seat and kind, for the actions that have a limit, in play to the showdown."""

    def hand(self, seat: int) -> Pile:
        return self.places[seat]

    def bet(self, seat: int) -> Pile:
        return self.places[self.players + seat]

    def sorted_hand(self, seat: int) -> Pile:
        return best_first(self.view.rules, self.hand(seat), self.bet(seat) + self.places[TABLE])

    @classmethod
    def guess(cls, view: View, rng: Random) -> "World":
        """Deal the unseen cards, and replay every move with them as a sensible player would."""
        rules, seats = view.rules, range(len(view.seats))
        known = {*view.hand, *view.bet_pile, *view.discard_pile, *view.table}
        known.update(card for seat in view.seats for card in seat.open_discards)
        unseen = [card for card in full_deck(rules.jokers) if card not in known]
        rng.shuffle(unseen)
        # The known cards go at the bottom, so they are dealt only if the unseen ones run out.
        pack, size = (*sorted(known), *unseen)[::-1], rules.hand_size
        hands = [pack[seat * size : (seat + 1) * size] for seat in seats]
        routes = [routes_of(rules.card_actions, len(seats), seat) for seat in seats]
        rest = pack[len(seats) * size :]
        table, deck = rest[: rules.shared], rest[rules.shared :]
        empty: list[Pile] = [()] * len(seats)
        world = cls(view, routes, [*hands, *empty, *empty, table, deck])
        looked_at = world._replay(rng)
        pinned = world._where_they_lie(looked_at)
        world._put_back(known, unseen)
        world._pin(pinned, known)
        return world

    def _replay(self, rng: Random) -> dict[Card, Card]:
        """Play the deal's moves so far. Returns the real card for each stand-in that was seen."""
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
                ordered = self.sorted_hand(seat)
                may_be_decoy = kind == "open" and count == 1 and rules.wins == "highest"
                decoy = may_be_decoy and rng.random() < 0.7
                cards = ordered[-1:] if decoy else cards_for(rules, kind, ordered, count)
            self.play(seat, Move(kind, cards, target))
        return real

    def _where_they_lie(self, real: dict[Card, Card]) -> dict[Card, tuple[int, int]]:
        """The place and depth of each card that was looked at, or lies face up."""
        found: dict[Card, tuple[int, int]] = {}
        if real:
            for place, pile in enumerate(self.places):
                found |= {real[card]: (place, at) for at, card in enumerate(pile) if card in real}
        for seat, public in enumerate(self.view.seats):
            if public.top_card is not None:
                found.pop(public.top_card, None)  # so that it is pinned last
                found[public.top_card] = self.players + seat, public.bet_pile - 1
        return found

    def _known_piles(self) -> dict[int, Pile]:
        """The places whose every card the viewer can see."""
        view, me = self.view, self.view.seat or 0
        bets, discards = self.players, 2 * self.players  # where each row of places starts
        piles: dict[int, Pile] = {TABLE: view.table}
        if view.rules.open_discards:
            piles |= {discards + seat: each.open_discards for seat, each in enumerate(view.seats)}
        return piles | {me: view.hand, bets + me: view.bet_pile, discards + me: view.discard_pile}

    def _put_back(self, known: set[Card], unseen: list[Card]) -> None:
        """Known cards go where they really are, and spare ones wherever those stood in."""
        real = self._known_piles()
        hidden = [place for place in range(3 * self.players) if place not in real]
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
        """Swap each card that was seen with whatever was guessed to be in its place."""
        for card, (place, depth) in pinned.items():
            there = self.places[place][depth : depth + 1]
            if there and not known & {card, *there}:
                other = {card: there[0], there[0]: card}
                self.places = [tuple([other.get(c, c) for c in pile]) for pile in self.places]

    def strength(self, seat: int) -> float:
        rules, laid = self.view.rules, self.bet(seat) + self.places[TABLE]
        return share_beaten(rules, laid + worth_adding(rules, self.hand(seat), laid))

    def play(self, seat: int, move: Move) -> None:
        kind, cards, target, _ = move
        opens = kind == "open"
        route = opening_route(self.players, seat) if opens else self.routes[seat][kind, target]
        route.move_cards(self.places, cards)
        if (seat, kind) in self.uses_left:
            self.uses_left[seat, kind] -= 1

    def share_after(
        self, move: Move | None, barred: str | None, attackers: Sequence[bool]
    ) -> float:
        """The viewer's share of the win after this move, if everyone then plays plainly."""
        world = World(self.view, self.routes, self.places[:])
        world._play_out(move, barred, attackers)
        rules, table = self.view.rules, world.places[TABLE]
        live = self.view.chips.live
        shown = {seat: scoring_cards(rules, world.bet(seat), table) for seat in live}
        winners = best_of(rules, shown)
        return ((self.view.seat or 0) in winners) / len(winners)

    def _play_out(self, move: Move | None, barred: str | None, attackers: Sequence[bool]) -> None:
        view, me = self.view, self.view.seat or 0
        rules, live = view.rules, view.chips.live
        acting = [seat for seat in live if not view.seats[seat].locked]
        self.uses_left = {
            (seat, kind): view.uses_left(kind, seat) or 0 for kind in rules.limits for seat in live
        }
        if move:
            self.play(me, move)
            if rules.allow_lock and use_of(move, me, rules) == "lock":
                acting.remove(me)
        if view.phase == "opening":
            for seat in view.turn.waiting[1:]:
                self._open(seat, attackers[seat])
        turns = list(view.turn.card_turns())
        if view.phase in WITH_CARDS:  # the first is the turn that has just been played
            turns = turns[1:]
        last_turns = {seat: number for number, seat in enumerate(turns)}
        for number, seat in enumerate(turns):
            if seat in acting:
                is_last = number == last_turns[seat]
                self._act(seat, acting, is_last, barred if seat == me else None, attackers[seat])

    def _open(self, seat: int, attacks: bool) -> None:
        rules, ordered = self.view.rules, self.sorted_hand(seat)
        if rules.wins == "lowest" or not rules.has_card_turns:
            cards = wanted(rules, ordered, self.places[TABLE]) or ordered[:1]
        else:
            cards = (ordered[:-1] if attacks else ()) or ordered[-1:]
        self.play(seat, Move("open", cards))

    def _act(
        self, seat: int, acting: list[int], last: bool, barred: str | None, attacks: bool
    ) -> None:
        """Plain play knows only the published actions, and those only if the version has them."""
        rules, places = self.view.rules, self.places
        hand, pile, discards = places[seat : TABLE : self.players]
        table = places[TABLE]
        laid = pile + table
        helpful = worth_adding(rules, hand, laid)

        def may(use: str, kind: str, target: int | None = None) -> bool:
            is_left = self.uses_left.get((seat, kind)) != 0
            return barred != use and (kind, target) in self.routes[seat] and is_left

        can_add = helpful and may("add", "add")
        if last and can_add and _gains_by_adding(rules, pile, hand, table):
            cards = wanted(rules, self.sorted_hand(seat), laid)
            self.play(seat, Move("add", cards if rules.named["add"].many else cards[:1]))
        elif (
            discards
            and may("recover own", "recover", seat)
            and is_worth_recovering(rules, pile, hand, table, discards)
        ):
            self.play(seat, Move("recover", target=seat))
        elif (
            can_add
            and places[DECK]
            and may("swap", "swap")
            and not (last or attacks or is_made(rules, laid + helpful))
        ):
            self.play(seat, Move("swap", self.sorted_hand(seat)[-1:]))
        else:
            piles = [(len(self.bet(other)), other) for other in acting if other != seat]
            size, target = max(piles, default=(0, 0))
            if size and may("remove other", "remove", target):
                self.play(seat, Move("remove", target=target))


def _gains_by_adding(rules: Rules, pile: Pile, hand: Pile, table: Pile) -> bool:
    """A last turn goes on an attack instead, if a high pile is nearly whole and would not rise."""
    if rules.wins == "lowest" or len(pile) < 4:
        return True
    return evaluate(pile + hand + table).category > evaluate(pile + table).category
