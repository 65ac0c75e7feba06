"""Rules of thumb about cards and moves, which all the bots share."""

from collections.abc import Iterator, Sequence

from engine.cards import FIRST_JOKER, Card
from engine.hands.lookup import evaluate
from engine.hands.values import Category
from engine.trinity.moves import Move
from engine.trinity.routes import Pile
from engine.trinity.rules import Rules
from engine.trinity.scoring import cards_short, lowest_first, prospect, scoring_cards, standing
from engine.trinity.view import View

_WORTH = {"my bet": 1.0, "my hand": 0.7, "their bet": -1.0, "their hand": -0.7}
"""What one more card in each place is worth to the actor. Any other place counts nothing."""
_POOREST_CARD = 0.3
"""What a hand's poorest card is worth, beside any other."""
_WORTH_OF_A_LOOK = 0.5
_WORTH_OF_A_CHIP = 0.1


def best_first(rules: Rules, cards: Sequence[Card], beside: Sequence[Card]) -> tuple[Card, ...]:
    """For a high hand: jokers and matched ranks, then cards of a near flush, then high cards."""
    if rules.wins == "lowest":
        return lowest_first(cards, beside)
    if len(cards) < 2:
        return tuple(cards)
    # A card is the number 4 × rank + suit. Jokers come after the aces, and outweigh any match.
    ranks, suits = [0] * 13 + [9], [0] * 4
    for card in (*cards, *beside):
        ranks[card >> 2] += 1
        suits[card & 3] += card < FIRST_JOKER

    def promise(card: Card) -> tuple[int, bool, Card]:
        of_its_rank, is_near_a_flush = ranks[card >> 2], suits[card & 3] >= 4
        return of_its_rank, is_near_a_flush, card

    return tuple(sorted(cards, key=promise, reverse=True))


def sorted_hand(view: View) -> tuple[Card, ...]:
    """The seat's hand, best first."""
    return best_first(view.rules, view.hand, (*view.bet_pile, *view.table))


def wanted(rules: Rules, ordered: tuple[Card, ...], beside: Sequence[Card]) -> tuple[Card, ...]:
    """Of a hand that is best first, the cards that would help a bet pile."""
    return ordered[: cards_short(beside)] if rules.wins == "lowest" else ordered


def wanted_now(view: View) -> tuple[Card, ...]:
    return wanted(view.rules, sorted_hand(view), (*view.bet_pile, *view.table))


def is_worth_recovering(rules: Rules, pile: Pile, hand: Pile, table: Pile, discards: Pile) -> bool:
    """Whether the top discard would lift a hand by a category, or mend a low one."""
    if rules.wins == "highest":
        mended = scoring_cards(rules, (*hand, *pile, *discards[-1:]), table)
        return evaluate(mended).category > evaluate((*hand, *pile, *table)).category
    mended = prospect(rules, (*pile, *discards[-1:]), hand, table)
    return standing(rules, mended) > standing(rules, prospect(rules, pile, hand, table))


def is_made(rules: Rules, cards: Pile) -> bool:
    """Whether a hand is too good to draw to: a straight, or five odd cards up to a 10."""
    value = evaluate(cards)
    if rules.wins == "highest":
        return value.category >= Category.STRAIGHT
    is_unpaired = value.category == Category.HIGH_CARD and not cards_short(cards)
    return is_unpaired and value.ranks[0] <= 10


def use_of(move: Move, seat: int | None, rules: Rules) -> str:
    """The kind of move, with ``own`` or ``other`` where it could be either; or ``lock``."""
    if move.target is not None and rules.named[move.kind].on_self:
        return f"{move.kind} {'own' if move.target == seat else 'other'}"
    return "lock" if move.kind == "open" and len(move.cards) == rules.hand_size else move.kind


def uses_of(rules: Rules) -> list[str]:
    """All that ``use_of`` can give under these rules."""
    if not rules.has_card_turns:
        return ["lock"]
    uses = []
    for action in rules.actions:
        both_ways = action.aimed and action.on_self
        uses += [f"{action.name} own", f"{action.name} other"] if both_ways else [action.name]
    return [*uses, "lock"]


def cards_for(rules: Rules, kind: str, ordered: Sequence[Card], count: int) -> tuple[Card, ...]:
    """Of a hand that is best first: the best for one's own bet pile, else the poorest."""
    left, action = list(ordered), rules.named[kind]
    destinations = [to for source, to in action.moves if source == "my hand"]
    destinations *= count if action.many else 1
    return tuple([left.pop(0 if to == "my bet" else -1) for to in destinations])


def own_action_moves(view: View) -> Iterator[Move]:
    """The sensible legal uses of the actions that this version has beyond the published ones."""
    rules, moves = view.rules, view.moves
    ways = [(move.kind, move.target, len(move.cards)) for move in moves.listed]
    for kind, target, fewest, most in moves.spreads:
        nearest_to_two = min(most, max(fewest, 2))
        ways.append((kind, target, nearest_to_two))
    for kind, target, count in dict.fromkeys(ways):
        if not rules.named[kind].is_published:
            yield Move(kind, cards_for(rules, kind, sorted_hand(view), count), target)


def merit(view: View, move: Move) -> float:
    """A rough worth of any action, from its declaration alone. Knocking a card off is 1."""
    action, last_round = view.rules.named[move.kind], not view.later_card_turns()

    def worth(place: str) -> float:
        place = place.replace("their", "my") if move.target == view.seat else place
        return 0.0 if last_round and place.endswith("hand") else _WORTH.get(place, 0.0)

    total = _WORTH_OF_A_LOOK * (action.looks is not None) - _WORTH_OF_A_CHIP * action.cost
    for source, destination in action.moves:
        cast_off = source == "my hand" and destination != "my bet"
        total += (worth(destination) - worth(source)) * (_POOREST_CARD if cast_off else 1)
    return total
