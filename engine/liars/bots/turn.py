"""One turn, solved as a game of its own: a draw, a claim, and the call or acceptance.

Whoever accepts sees the hand, so heads-up both players start each turn knowing it, and all that
follows is worth one number: the taker's chance to win the round. Given those numbers, the turn
has an equilibrium that can be written down:

- A true claim names everything, since that leaves the taker least room.
- A lie is a claim that a luckier draw would have made. Each claim is told falsely just so often
  that calling it is as good as accepting it.
- Each claim is called just so often that every lie is worth the same, ``lie_worth``.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from engine import learnt
from engine.cards import FIRST_JOKER, Card
from engine.hands.best import best_five
from engine.hands.lookup import evaluate
from engine.hands.values import HandValue
from engine.liars.claims import Claim
from engine.liars.rules import STANDARD_RULES, Rules

Hand = tuple[Card, ...]
Worths = Sequence[Sequence[float]]
"""By jokers held and place among the standard claims: the chance of whoever takes that hand."""
STEPS = 36
_PASSES = {0: 0, 1: 1, 2: 5, 3: 4, 4: 3, 5: 40}
"""By cards drawn, how many times the unseen cards are gone through."""
_MOST_FROM_A_LIE = 0.58
"""About what a taker wins who is likely to have a raise, and so is seldom called."""


@cache
def stored_worths() -> Worths:
    rows = learnt.table("liars").values()
    return [[(int(digit, STEPS) + 0.5) / STEPS for digit in row] for row in rows]


class Places(dict[HandValue, int]):
    """The place, among the rules' claims, of the most that can be said of a hand."""

    def __init__(self, rules: Rules) -> None:
        self.top, self.claims = rules.top, [(each.category, each.ranks) for each in rules.claims]

    def __missing__(self, value: HandValue) -> int:
        said = value if value.category <= self.top else (self.top, value.ranks[:1])
        self[value] = bisect_right(self.claims, said) - 1
        return self[value]

    def of(self, claim: Claim | None) -> int:
        return bisect_right(self.claims, (claim.category, claim.ranks)) - 1 if claim else -1


places_of = cache(Places)


class Raise(NamedTuple):
    """A true raise, with the next player's chance on taking it: if it is true, and if not."""

    place: int
    if_true: float
    if_false: float

    def worth(self, lie_worth: float) -> float:
        return 1 - self.if_true * min(1, lie_worth / (1 - self.if_false))

    @property
    def cover(self) -> float:
        """How many lies can hide behind each time that it is true."""
        return self.if_true / (1 - self.if_false)

    @property
    def bluffs_above(self) -> float:
        """The worth of a lie at which this hand would rather tell one."""
        return max(1 - self.if_true, 1 / (1 + self.cover))


class Turn:
    """A hand that is about to be drawn to, and the claim that must be beaten."""

    def __init__(
        self,
        rules: Rules,
        hand: Sequence[Card],
        to_beat: Claim | None,
        unseen: Sequence[Card],
        rng: Random,
        worths: Worths | None = None,
    ) -> None:
        self.places, self.worths = places_of(rules), worths or stored_worths()
        self.to_beat, self._standard = self.places.of(to_beat), places_of(STANDARD_RULES)
        packs = [rng.sample(unseen, len(unseen)) for _ in range(_PASSES[4 if hand else 5] + 2)]
        draw_sizes = range(5) if hand else [5]
        draws = {count: _draws(packs, count) for count in draw_sizes}
        self.hands = {kept: [kept + d for d in draws[5 - len(kept)]] for kept in keeps(hand)}
        self._reached = {
            kept: [self.places[evaluate(each)] for each in hands]
            for kept, hands in self.hands.items()
        }
        best = sorted(self.hands, key=self.chance_to_raise)[-3:]
        self._ladders = [sorted(self._reached[kept]) for kept in best]

    def chance_to_raise(self, kept: Hand) -> float:
        reached = self._reached[kept]
        return sum([place > self.to_beat for place in reached]) / len(reached)

    def if_false(self, place: int) -> float:
        """The chance of a player who accepts a lie at this place.

        A failed draw leaves the hand much as it was, so their draws are taken to be like these.
        """
        beats = max([1 - bisect_right(each, place) / len(each) for each in self._ladders])
        return min(beats, _MOST_FROM_A_LIE)

    def true_raise(self, hand: Sequence[Card], place: int) -> Raise:
        jokers = sum([card >= FIRST_JOKER for card in hand])
        if_true = self.worths[jokers][self._standard[evaluate(hand)]]
        can_be_beaten = place < len(self.places.claims) - 1
        return Raise(place, if_true if can_be_beaten else 0.0, self.if_false(place))

    def solved(self, kept: Hand, other_hand: float = 0) -> "Solution":
        """The equilibrium after keeping these cards.

        ``other_hand`` is the chance that the hand is not this one, and has no true raise.
        """
        pairs = zip(self.hands[kept], self._reached[kept], strict=True)
        raises = [self.true_raise(hand, place) for hand, place in pairs if place > self.to_beat]
        draws = len(self.hands[kept]) / (1 - other_hand)
        # As lies grow in worth, weak hands join the liars, and low claims stop giving cover.
        changes = [(each.bluffs_above, 1.0) for each in raises]
        changes += [(min(each.bluffs_above, 1 - each.if_false), each.cover) for each in raises]
        forced_lies = draws - len(raises)
        spare_cover = sum(each.cover for each in raises) - forced_lies
        lie_worth = 0.0
        for worth, cover_lost in sorted(changes):
            if spare_cover <= 0:
                break
            spare_cover -= cover_lost
            lie_worth = worth
        gain = sum(max(each.worth(lie_worth) - lie_worth, 0) for each in raises)
        return Solution(lie_worth + gain / draws, lie_worth, kept, raises)

    def best(self, drawn: int | None = None, other_hand: float = 0) -> "Solution":
        """Of the likeliest ways to draw, the one that is worth most."""
        fitting = [kept for kept in self.hands if drawn in (None, 5 - len(kept))]
        likeliest = sorted(fitting, key=self.chance_to_raise)[::-1]
        enough = 0.7 * self.chance_to_raise(likeliest[0])
        solutions = (
            self.solved(k, other_hand) for k in likeliest if self.chance_to_raise(k) >= enough
        )
        return max(solutions, key=lambda solution: solution.worth)


class Solution(NamedTuple):
    worth: float
    """The drawer's chance to win the round."""
    lie_worth: float
    kept: Hand
    raises: list[Raise]

    def lie(self, rng: Random) -> int | None:
        """The place of a claim to tell falsely, chosen by how much cover each gives."""
        worth = self.lie_worth
        told = [r for r in self.raises if min(r.bluffs_above, 1 - r.if_false) >= worth]
        told = told or self.raises
        return rng.choices(told, [each.cover + 1e-9 for each in told])[0].place if told else None


def keeps(hand: Sequence[Card]) -> list[Hand]:
    """The ways to draw that are worth weighing. With no hand, all five are dealt."""
    if not hand:
        return [()]
    ordered = tuple(sorted(best_five(hand).cards, key=lambda card: not card.is_joker))
    fronts = [ordered[:count] for count in (1, 2, 3, 5)]
    return [*fronts, (*ordered[:2], ordered[4]), *combinations(ordered, 4)]


def _draws(packs: Sequence[Sequence[Card]], count: int) -> list[Hand]:
    """Each run of cards in each pack. Every card is then drawn equally often."""
    if not count:
        return [()]
    rings = [(*pack, *pack[: count - 1]) for pack in packs[: _PASSES[count]]]
    return [ring[at : at + count] for ring in rings for at in range(len(packs[0]))]
