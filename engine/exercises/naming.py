"""Exercises on what a hand is: naming it, building it, and making the most of a joker."""

from functools import partial
from itertools import combinations

from engine.cards import JOKERS, RANKS, Cards
from engine.exercises.exercise import Drill, Exercise, choice
from engine.hands.best import best_five
from engine.hands.comparison import making
from engine.hands.dealer import NATURAL, Dealer, insist
from engine.hands.lookup import evaluate
from engine.hands.ranking import value_of_ranks
from engine.hands.values import Category, HandValue
from engine.hands.wording import headline, in_words, kind, meaning
from engine.languages import N_, _, ngettext
from engine.words import capital, card_name, listed


def _label(category: Category) -> str:
    return capital(kind(category))


def _definition(category: Category) -> str:
    return _(
        "%(hand)s is %(meaning)s.", hand=capital(in_words(category)), meaning=meaning(category)
    )


def _name(
    dealer: Dealer,
    hand: Cards,
    tempting: Category | None = None,
    aim: str | None = None,
    prompt: str = N_("What is this hand?"),
    top: Category = Category.FIVE_OF_A_KIND,
) -> Exercise:
    best = best_five(hand)
    category = best.value.category
    wild = [
        card_name(role.rank, role.suit, definite=True)
        for c, role in zip(best.cards, best.stands_for, strict=True)
        if c.is_joker
    ]
    offered = {category, category if tempting is None else tempting}
    while len(offered) < 4:
        offered.add(dealer.rng.choice((tuple(Category) if wild else NATURAL)[: top + 1]))
    why = _("This is %(hand)s.", hand=headline(best.value)) + " " + _definition(category)
    if wild:
        why += " " + ngettext(
            "The joker plays as %(cards)s.",
            "The jokers play as %(cards)s.",
            len(wild),
            cards=listed(wild),
        )
    wrong = [each for each in offered if each < category] if wild else offered & {tempting}
    traps = {_label(each): aim for each in wrong if aim}
    options = [_label(each) for each in sorted(offered)]
    return choice(_(prompt), [hand], options, _label(category), why, [making(best)], traps, offered)


def _name_with_rank(hand: Cards) -> Exercise:
    """High card or a pair. Two names are too few to choose from, so the rank is asked for too."""
    best = best_five(hand)
    ranks = sorted(best.value.ranks[:2])
    values = [HandValue(category, (rank,)) for category in NATURAL[:2] for rank in ranks]
    options = [capital(headline(value)) for value in values]
    held = headline(best.value)
    if best.value.category is Category.HIGH_CARD:
        why = _("No ranks match, so this is %(hand)s.", hand=held)
    else:
        why = _("Two ranks match, so this is %(hand)s.", hand=held)
    return choice(_("What is this hand?"), [hand], options, capital(held), why, [making(best)])


def name_held(dealer: Dealer, hand: Cards, top: Category = Category.FIVE_OF_A_KIND) -> Exercise:
    """Name these five cards, from names no higher than ``top``."""
    if any(card.is_joker for card in hand):
        return _best_use(dealer, hand)
    if evaluate(hand).category <= Category.PAIR:
        return _name_with_rank(hand)
    if evaluate(hand) == (Category.STRAIGHT, (5,)):
        return _name(dealer, hand, Category.HIGH_CARD, "ace_low", top=top)
    return _name(dealer, hand, top=max(top, Category.THREE_OF_A_KIND))


def _one_category(category: Category, dealer: Dealer) -> Exercise:
    hand = dealer.hand(category)
    insist(evaluate(hand).ranks != (5,))  # the ace low has a drill of its own
    return name_held(dealer, hand)


def _any_hand(dealer: Dealer) -> Exercise:
    return _name(dealer, dealer.hand(dealer.rng.choice(NATURAL)))


def _ace_low(dealer: Dealer) -> Exercise:
    return _name(dealer, dealer.hand(Category.STRAIGHT, [5]), Category.HIGH_CARD, "ace_low")


def _wrap_around(dealer: Dealer) -> Exercise:
    return _name(dealer, dealer.wrap_around(), Category.STRAIGHT, "wrap_around")


def _one_short_of_a_flush(dealer: Dealer) -> Exercise:
    hand = dealer.mixed(dealer.cards(dealer.ranks(4), dealer.rng.randrange(4)), dealer.any_cards(1))
    insist(evaluate(hand).category < Category.STRAIGHT)
    return _name(dealer, hand, Category.FLUSH)


def _best_of_seven(dealer: Dealer) -> Exercise:
    hand = dealer.mixed(dealer.hand(dealer.rng.choice(NATURAL[2:])), dealer.any_cards(2))
    return _name(dealer, hand, prompt=N_("What is the best hand among these seven cards?"))


def _with_jokers(categories: tuple[Category, ...], jokers: int, dealer: Dealer) -> Exercise:
    category = dealer.rng.choice(categories)
    if category is Category.FIVE_OF_A_KIND:
        natural = dealer.cards(dealer.ranks(1) * (5 - jokers))
    else:
        natural = Cards(dealer.hand(category)[jokers:])
    return _best_use(dealer, dealer.mixed(natural, JOKERS[:jokers]))


def _best_use(dealer: Dealer, hand: Cards) -> Exercise:
    natural = [card for card in hand if not card.is_joker]
    jokers = len(hand) - len(natural)
    ranks, best = [card.rank for card in natural], evaluate(hand).category
    uses = {value_of_ranks([*ranks, rank], jokers - 1).category for rank in RANKS}
    lesser = max((use for use in uses if use < best), default=evaluate(natural).category)
    insist(lesser < best)
    return _name(dealer, hand, lesser, "wasted_joker", N_("What is the best this hand can be?"))


def _build(pool: Cards, category: Category, trap: Cards | None = None) -> Exercise:
    fives = [five for five in combinations(sorted(pool), 5) if evaluate(five).category is category]
    example = Cards(fives[-1])
    why = _definition(category) + " " + _("The lit cards are one way.")
    traps = {tuple(map(int, sorted(trap))): "wrap_around"} if trap else {}
    prompt = _("Pick five cards that make %(hand)s, and nothing better.", hand=in_words(category))
    return Exercise(
        "pick", prompt, (pool,), frozenset(fives), why, (example,), traps=traps, picks=5
    )


def _build_any(categories: tuple[Category, ...], spare: int, dealer: Dealer) -> Exercise:
    category = dealer.rng.choice(categories)
    return _build(dealer.mixed(dealer.hand(category), dealer.any_cards(spare)), category)


def _build_past_a_wrap(dealer: Dealer) -> Exercise:
    wrap = dealer.wrap_around()
    low_end = [rank for rank in (2, 3, 4, 5) if rank not in [card.rank for card in wrap]]
    pool = dealer.mixed(wrap, dealer.cards(low_end), dealer.cards(dealer.ranks(1, (7, 8, 9))))
    insist(evaluate(pool).category is Category.STRAIGHT)
    return _build(pool, Category.STRAIGHT, wrap)


_GROUPED = (Category.TWO_PAIR, Category.THREE_OF_A_KIND, Category.FULL_HOUSE)
_FIVE_CARDS = (Category.STRAIGHT, Category.FLUSH)
NAMING = {category: f"name_{category.name.lower()}" for category in NATURAL}
DRILLS = (
    Drill("name", "name", _any_hand, practised=False),
    *(Drill(name, "name", partial(_one_category, each)) for each, name in NAMING.items()),
    Drill("name_ace_low", "name", _ace_low, "ace_low"),
    Drill("name_wrap_around", "name", _wrap_around, "wrap_around"),
    Drill("name_four_of_a_suit", "name", _one_short_of_a_flush, harder=True),
    Drill("name_of_seven", "name", _best_of_seven, harder=True),
    Drill("build_groups", "build", partial(_build_any, _GROUPED, 3)),
    Drill("build_five", "build", partial(_build_any, _FIVE_CARDS, 3)),
    Drill("build_of_twelve", "build", partial(_build_any, NATURAL[2:], 7), harder=True),
    Drill("build_past_a_wrap", "build", _build_past_a_wrap, "wrap_around", harder=True),
    Drill("joker_groups", "jokers", partial(_with_jokers, _GROUPED, 1), "wasted_joker"),
    Drill("joker_five", "jokers", partial(_with_jokers, _FIVE_CARDS, 1), "wasted_joker"),
    Drill("joker_top", "jokers", partial(_with_jokers, tuple(Category)[-3:], 1), "wasted_joker"),
    Drill(
        "joker_two", "jokers", partial(_with_jokers, tuple(Category)[3:], 2), "wasted_joker", True
    ),
)
