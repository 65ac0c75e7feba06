"""Exercises on which hand wins."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import permutations

from engine.cards import ACE, RANKS, Cards
from engine.exercises.exercise import Answer, Drill, Exercise, choice
from engine.hands.best import best_five
from engine.hands.comparison import explain, making
from engine.hands.dealer import NATURAL, Dealer, insist
from engine.hands.lookup import evaluate
from engine.hands.values import Category, defining_count
from engine.hands.wording import headline
from engine.languages import _

Duel = Callable[[Dealer], tuple[Cards, Cards]]
"""Deals the winner, then the hand that a misconception prefers."""


def _who_wins(duel: Duel, aim: str | None, dealer: Dealer) -> Exercise:
    hands = list(duel(dealer))
    dealer.rng.shuffle(hands)
    result, options = explain(*hands), (_("Hand A"), _("Hand B"), _("A tie"))
    right = options[2 if result.winner is None else result.winner]
    telling = options if aim in ("kickers", "suits") else options[:2]
    lit = hands if result.winner is None else result.deciding
    traps = dict.fromkeys(telling, aim) if aim else None
    return choice(_("Which hand wins?"), hands, options, right, result.reason, lit, traps)


def _any_categories(dealer: Dealer) -> tuple[Cards, Cards]:
    low = dealer.rng.randrange(len(NATURAL) - 2)
    return dealer.hand(NATURAL[low + dealer.rng.choice((1, 2))]), dealer.hand(NATURAL[low])


def _flush_and_straight(dealer: Dealer) -> tuple[Cards, Cards]:
    flush = dealer.hand(Category.FLUSH, dealer.ranks(5, range(2, 12)))
    return flush, dealer.hand(Category.STRAIGHT, dealer.ranks(1, range(12, 15)))


def _three_and_two_pair(dealer: Dealer) -> tuple[Cards, Cards]:
    *pairs, three = dealer.ranks(3)
    return dealer.hand(Category.THREE_OF_A_KIND, [three]), dealer.hand(Category.TWO_PAIR, pairs)


def _pair_and_wrap(dealer: Dealer) -> tuple[Cards, Cards]:
    return dealer.hand(dealer.rng.choice(NATURAL[1:4])), dealer.wrap_around()


def _same_category(dealer: Dealer) -> tuple[Cards, Cards]:
    category = dealer.rng.choice(NATURAL[:6])
    first, second = dealer.hand(category), dealer.hand(category)
    insist(evaluate(first).ranks[0] != evaluate(second).ranks[0])
    return first, second


def _full_houses(dealer: Dealer) -> tuple[Cards, Cards]:
    big_pair, high, low, small_pair = dealer.ranks(4)
    deal = partial(dealer.hand, Category.FULL_HOUSE)
    return deal([high, small_pair]), deal([low, big_pair])


def _straight_and_ace_low(dealer: Dealer) -> tuple[Cards, Cards]:
    deal = partial(dealer.hand, Category.STRAIGHT)
    return deal(dealer.ranks(1, range(6, ACE))), deal([5])


def _second_pairs(dealer: Dealer) -> tuple[Cards, Cards]:
    top, high, low = dealer.ranks(3)
    return dealer.hand(Category.TWO_PAIR, [top, high]), dealer.hand(Category.TWO_PAIR, [top, low])


def _kickers(category: Category, equal: int, dealer: Dealer) -> tuple[Cards, Cards]:
    """Two hands that part at the kicker after ``equal`` equal ones."""
    main = dealer.ranks(defining_count(category))
    *same, high, low = dealer.ranks(equal + 2, (rank for rank in RANKS if rank not in main))
    first = dealer.hand(category, [*main, *same, high])
    second = dealer.hand(category, [*main, *same, low])
    shared = len(main) + equal
    ours, theirs = evaluate(first).ranks, evaluate(second).ranks
    insist(ours[:shared] == theirs[:shared] and ours[shared] != theirs[shared])
    return first, second


def _equal_hands(categories: Sequence[Category], dealer: Dealer) -> tuple[Cards, Cards]:
    first = dealer.hand(dealer.rng.choice(categories))
    return first, dealer.hand(*evaluate(first))


def _in_order(duel: Duel, aim: str | None, count: int, dealer: Dealer) -> Exercise:
    better, worse = duel(dealer)
    others = [
        each for each in NATURAL if each not in (evaluate(h).category for h in (better, worse))
    ]
    hands = [better, worse, *map(dealer.hand, dealer.rng.sample(others, count - 2))]
    dealer.rng.shuffle(hands)
    right = tuple(sorted(range(count), key=lambda place: evaluate(hands[place]), reverse=True))
    high, low = hands.index(better), hands.index(worse)
    traps: dict[Answer, str] = {
        order: aim
        for order in permutations(range(count))
        if aim and order.index(low) < order.index(high)
    }
    best_first = "; ".join(headline(evaluate(hands[place])) for place in right)
    why = _("From the best: %(hands)s.", hands=best_first)
    lit = tuple(making(best_five(hand)) for hand in hands)
    prompt = _("Put the hands in order, best first.")
    return Exercise("order", prompt, tuple(hands), frozenset([right]), why, lit, traps=traps)


def _duel(name: str, skill: str, duel: Duel, aim: str | None = None, harder: bool = False) -> Drill:
    return Drill(name, skill, partial(_who_wins, duel, aim), aim, harder)


def _order(name: str, duel: Duel, aim: str | None, count: int) -> Drill:
    return Drill(name, "order", partial(_in_order, duel, aim, count), aim, harder=count > 3)


DRILLS = (
    _order("order_flush", _flush_and_straight, "flush_vs_straight", 3),
    _order("order_three", _three_and_two_pair, "two_pair_vs_three", 3),
    _order("order_five", _any_categories, None, 5),
    _duel("win_category", "categories", _any_categories),
    _duel("win_flush", "categories", _flush_and_straight, "flush_vs_straight"),
    _duel("win_three", "categories", _three_and_two_pair, "two_pair_vs_three"),
    _duel("win_wrap_around", "categories", _pair_and_wrap, "wrap_around", harder=True),
    _duel("win_rank", "ranks", _same_category),
    _duel("win_full_house", "ranks", _full_houses, "full_house"),
    _duel("win_ace_low", "ranks", _straight_and_ace_low, "ace_low"),
    _duel("win_second_pair", "ranks", _second_pairs, harder=True),
    _duel("win_kicker", "kickers", partial(_kickers, Category.PAIR, 0), "kickers"),
    _duel("win_fifth_card", "kickers", partial(_kickers, Category.TWO_PAIR, 0), "kickers"),
    _duel("win_last_kicker", "kickers", partial(_kickers, Category.PAIR, 2), "kickers", True),
    _duel("tie_flushes", "ties", partial(_equal_hands, [Category.FLUSH]), "suits"),
    _duel("tie_nearly", "ties", partial(_kickers, Category.HIGH_CARD, 4), "kickers"),
    _duel("tie_ranks", "ties", partial(_equal_hands, [*NATURAL[:3], Category.STRAIGHT]), "suits"),
)
