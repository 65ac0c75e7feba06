"""An action worked out for one actor and one target. This is the only code that moves cards.

The cards lie in a flat list of places: every hand, every bet pile, every discard pile, the table,
and the deck. The engine and the bots keep cards in them; the recorder and frames, only how many.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from zlib import crc32

from engine.cards import Card, take
from engine.trinity.actions import OPEN, PASS, Action
from engine.trinity.moves import Move
from engine.trinity.rules import MOST_HELD, Rules

Pile = tuple[Card, ...]
"""Bottom card first, except in the deck, whose top card is first."""
TABLE, DECK = -2, -1
_COMMON = {"table": TABLE, "deck": DECK}
_ROWS = {"hand": 0, "bet": 1, "discards": 2}
_NOUNS = ("hand", "bet pile", "discard pile")


@dataclass(frozen=True, slots=True)
class Route:
    action: Action
    move: Move
    """Without any cards named."""
    players: int
    seat: int
    steps: tuple[tuple[int | None, int], ...]
    """From a place, or with None from the cards chosen, to a place."""
    looked_at: int | None
    needs: tuple[tuple[int, int], ...]
    """Places, and how many cards each must start with."""
    fills: tuple[tuple[int, int], ...]
    """Hands, and how many cards each gains."""

    def allows(self, sizes: Sequence[int], times: int = 1) -> bool:
        for place, cards in self.needs:
            if sizes[place] < cards * times:
                return False
        return not self.fills or all(sizes[at] + n * times <= MOST_HELD for at, n in self.fills)

    def fault(self, sizes: Sequence[int], times: int = 1, own: str = "Your") -> str | None:
        """Why places of these sizes do not allow it, if they do not."""
        if self.allows(sizes, times):
            return None
        for place, cards in self.needs:
            if sizes[place] < cards * times:
                row, owner = divmod(place, self.players)
                pile = f"{own if owner == self.seat else 'That'} {_NOUNS[row]}"
                lack = "has too few cards" if sizes[place] else "is empty"
                common = {DECK: "The deck", TABLE: "The table"}
                return f"{common.get(place, pile)} {lack}."
        return f"A hand holds {MOST_HELD} cards at most."

    def times(self, cards_chosen: int) -> int:
        return cards_chosen if self.action.many else 1

    def shown(self, places: Sequence[Pile]) -> Pile:
        """What the actor sees: a whole hand, or the top card of anything else."""
        if (place := self.looked_at) is None:
            return ()
        if place == DECK:
            return places[DECK][:1]
        return places[place] if place < self.players else places[place][-1:]

    def move_cards(self, places: list[Pile], cards: Sequence[Card] = ()) -> None:
        chosen: Pile = ()
        if cards:
            chosen, places[self.seat] = take(places[self.seat], cards)
        times = self.times(len(chosen))
        for source, destination in self.steps:
            if source is None:
                moving, chosen = chosen[:times], chosen[times:]
            elif source == DECK:
                moving, places[DECK] = places[DECK][:times], places[DECK][times:]
            elif 0 <= source < self.players:
                moving, places[source] = take(places[source], _picked_blind(places, source, times))
            else:
                pile = places[source]
                moving, places[source] = pile[-times:][::-1], pile[:-times]  # the top card first
            if destination == DECK:
                places[DECK] = moving[::-1] + places[DECK]
            else:
                places[destination] += moving

    def move_counts(self, sizes: list[int], times: int = 1) -> None:
        """A real table is believed even when a pile was thought to be empty."""
        for source, destination in self.steps:
            source = self.seat if source is None else source
            sizes[source] = max(0, sizes[source] - times)
            sizes[destination] += times


def _picked_blind(places: Sequence[Pile], hand: int, count: int) -> Pile:
    """Picked by a hash of all the cards, so nobody can foresee them, yet replays agree."""
    first = crc32(b"".join(map(bytes, places))) % len(places[hand])
    return (places[hand] * 2)[first : first + count]


@lru_cache(maxsize=4096)
def route_of(action: Action, players: int, seat: int, target: int | None = None) -> Route:
    def index(place: str) -> int:
        whose, _, pile = place.partition(" ")
        owner = seat if whose == "my" or target is None else target
        return _ROWS[pile] * players + owner if pile else _COMMON[place]

    steps = tuple(
        (None if source == "my hand" else index(source), index(destination))
        for source, destination in action.moves
    )
    looked_at = index(action.looks) if action.looks else None
    # Follow the steps, to find how many cards each place must start with.
    change = Counter({seat: -action.chosen})
    needs = Counter({seat: action.chosen})
    if looked_at is not None:
        needs[looked_at] = max(needs[looked_at], 1)
    for source, destination in steps:
        if source is not None:
            change[source] -= 1
            needs[source] = max(needs[source], -change[source])
        change[destination] += 1
    fills = tuple((hand, change[hand]) for hand in range(players) if change[hand] > 0)
    move = Move(action.name, target=target if action.aimed else None)
    return Route(action, move, players, seat, steps, looked_at, tuple((+needs).items()), fills)


@lru_cache(maxsize=1024)
def routes_of(
    actions: tuple[Action, ...], players: int, seat: int
) -> dict[tuple[str, int | None], Route]:
    """Every way in which a seat could use these actions, by kind and target."""
    plain = [action for action in actions if not action.aimed and action != PASS]
    ways: list[tuple[Action, int | None]] = [(action, None) for action in plain]
    ways += [
        (action, target)
        for target in range(players)
        for action in actions
        if action.aimed and (action.on_self or target != seat)
    ]
    if PASS in actions:
        ways.append((PASS, None))
    return {(action.name, to): route_of(action, players, seat, to) for action, to in ways}


def routes_in(rules: Rules, players: int, seat: int) -> dict[tuple[str, int | None], Route]:
    """``routes_of`` the rules' actions, without hashing them all on every move."""
    try:
        return rules.known_routes[players, seat]
    except KeyError:
        routes = rules.known_routes[players, seat] = routes_of(rules.card_actions, players, seat)
        return routes


@cache
def opening_route(players: int, seat: int) -> Route:
    return route_of(OPEN, players, seat)


def dealt_sizes(rules: Rules, players: int) -> list[int]:
    hands, empty_piles = [rules.hand_size] * players, [0] * (2 * players)
    return [*hands, *empty_piles, rules.shared, rules.pack_size - sum(hands) - rules.shared]
