"""Exercises on the claims of Liar's Poker: their truth, order, proof and chances."""

from functools import partial
from itertools import combinations

from engine.cards import JOKERS, RANKS, Cards, full_deck
from engine.exercises.exercise import Answer, Drill, Exercise, choice
from engine.hands.best import best_five
from engine.hands.comparison import making
from engine.hands.dealer import NATURAL, Dealer, insist
from engine.hands.lookup import evaluate
from engine.hands.values import Category, defining_count
from engine.hands.wording import a_rank, headline, in_words
from engine.languages import _, ngettext, number
from engine.liars.claims import Claim, true_claims
from engine.liars.odds import chance
from engine.words import capital

_CONFUSED = {
    (Category.STRAIGHT, Category.FLUSH): "flush_vs_straight",
    (Category.TWO_PAIR, Category.THREE_OF_A_KIND): "two_pair_vs_three",
}


def _plain(hand: Cards) -> Claim:
    category, ranks = evaluate(hand)
    return Claim(category, ranks[: defining_count(category)])


def judge(claim: Claim, hand: Cards, aim: str | None = None) -> Exercise:
    proof, best = claim.proof(hand), best_five(hand)
    if proof is None:
        why = _(
            "These cards are %(hand)s, and no choice of them makes %(claim)s.",
            hand=headline(best.value),
            claim=in_words(claim),
        )
    else:
        why = _(
            "The lit cards make %(claim)s. The other cards do not matter.", claim=in_words(claim)
        )
    true, false = options = _("True"), _("A lie")
    right = false if proof is None else true
    traps = dict.fromkeys(options, aim) if aim else None
    prompt = _("Is “%(claim)s” true of these cards?", claim=in_words(claim))
    return choice(
        prompt, [hand], options, right, why, [proof or making(best)], traps, [claim.category]
    )


def _true_or_not(dealer: Dealer) -> Exercise:
    place = dealer.rng.randrange(1, 7)
    hand = dealer.hand(NATURAL[place])
    return judge(dealer.rng.choice([_plain(hand), Claim(NATURAL[place + 1])]), hand)


def _contained(dealer: Dealer) -> Exercise:
    hand = dealer.hand(dealer.rng.choice([*NATURAL[2:4], *NATURAL[6:8]]))
    best = evaluate(hand).category
    lesser = [
        c for c in true_claims(hand) if Category.PAIR <= c.category < best and len(c.ranks) < 2
    ]
    return judge(dealer.rng.choice(lesser), hand, "claim_is_exact")


def _better_but_false(dealer: Dealer) -> Exercise:
    category = dealer.rng.choice([Category.PAIR, Category.THREE_OF_A_KIND, Category.STRAIGHT])
    held, claimed = dealer.ranks(2, range(5, 15))
    return judge(Claim(category, (claimed,)), dealer.hand(category, [held]), "higher_covers")


def _jokers_and_side_cards(dealer: Dealer) -> Exercise:
    pair, side, *rest = dealer.rng.sample(RANKS, 5)
    held = dealer.rng.choice([[pair, side], [pair, pair], [pair, rest[2]], [side, side]])
    hand = dealer.mixed(dealer.cards([*held, *rest[:2]]), JOKERS[:1])
    return judge(Claim(Category.PAIR, (pair, side)), hand)


def _between(
    dealer: Dealer, prompt: str, right: Claim, wrong: Claim, why: str, aim: str | None = None
) -> Exercise:
    texts = [capital(in_words(right)), capital(in_words(wrong))]
    named = right.category, wrong.category
    traps = {texts[1]: aim} if aim else None
    return choice(prompt, [], dealer.rng.sample(texts, 2), texts[0], why, [], traps, named)


def higher(dealer: Dealer, one: Claim, other: Claim, why: str, aim: str | None = None) -> Exercise:
    prompt = _("Which claim is higher?")
    return _between(dealer, prompt, max(one, other), min(one, other), why, aim)


def _higher_category(dealer: Dealer) -> Exercise:
    place = dealer.rng.randrange(1, 7)
    low, high = _plain(dealer.hand(NATURAL[place])), Claim(NATURAL[place + 1])
    return higher_of(dealer, low, high)


def _higher_rank(dealer: Dealer) -> Exercise:
    high, low = dealer.ranks(2)
    one = Claim(dealer.rng.choice(NATURAL[:2]), (high,))
    return higher_of(dealer, one, Claim(Category.PAIR, (low,)))


def higher_of(dealer: Dealer, one: Claim, other: Claim) -> Exercise:
    """Between two claims that differ in their category or their first rank."""
    low, high = sorted((one, other))
    if low.category is high.category:
        why = _(
            "They are on one rung, and %(high)s beats %(low)s.",
            high=a_rank(high.ranks[0]),
            low=a_rank(low.ranks[0]),
        )
    else:
        why = _(
            "The kind of hand counts first, and %(high)s is above %(low)s.",
            high=in_words(high.category),
            low=in_words(low.category),
        )
    return higher(dealer, low, high, why, _CONFUSED.get((low.category, high.category)))


def _higher_detail(dealer: Dealer) -> Exercise:
    category = dealer.rng.choice([Category.PAIR, Category.THREE_OF_A_KIND])
    ranks = tuple(dealer.rng.sample(RANKS, dealer.rng.choice((1, 2))))
    why = _("They start alike, and naming more is higher than stopping short.")
    return higher(dealer, Claim(category, ranks), Claim(category, ranks[:-1]), why)


def _higher_side_card(dealer: Dealer) -> Exercise:
    [pair] = dealer.ranks(1)
    top, *rest = dealer.ranks(3, (rank for rank in RANKS if rank != pair))
    why = _(
        "The pairs tie, so the top side cards decide: %(high)s beats %(low)s.",
        high=a_rank(top),
        low=a_rank(rest[0]),
    )
    claims = Claim(Category.PAIR, (pair, top)), Claim(Category.PAIR, (pair, *rest))
    return higher(dealer, *claims, why, "longer_claim")


def prove(claim: Claim, hand: Cards) -> Exercise:
    proof = claim.proof(hand) or Cards()
    jokers = sum(card.is_joker for card in proof)
    enough: list[Answer] = [
        some
        for size in range(1, 6)
        for some in combinations(sorted(hand), size)
        if claim.holds(some)
    ]
    right = [s for s in enough if len(s) == len(proof) and len(set(s) & set(JOKERS)) == jokers]
    traps = {some: "shows_too_much" for some in enough if len(some) > len(proof)}
    why = _cards_needed(claim, len(proof), holds_a_joker=bool(set(hand) & set(JOKERS)))
    prompt = _(
        "You claimed “%(claim)s” and were called. Pick just the cards that prove it.",
        claim=in_words(claim),
    )
    return Exercise("pick", prompt, (hand,), frozenset(right), why, (proof,), traps=traps)


def _cards_needed(claim: Claim, count: int, holds_a_joker: bool) -> str:
    name = capital(in_words(claim))
    if holds_a_joker:
        return ngettext(
            "%(claim)s takes %(num)s card, and a joker only if it must.",
            "%(claim)s takes %(num)s cards, and a joker only if it must.",
            count,
            claim=name,
        )
    return ngettext(
        "%(claim)s takes %(num)s card.", "%(claim)s takes %(num)s cards.", count, claim=name
    )


def _prove_any(
    categories: tuple[Category, ...], jokers: int, named: int, dealer: Dealer
) -> Exercise:
    hand = dealer.mixed(dealer.hand(dealer.rng.choice(categories))[jokers:], JOKERS[:jokers])
    claims = [c for c in true_claims(hand) if len(c.ranks) == named and c.category in NATURAL[1:4]]
    claims = [claim for claim in claims if len(claim.proof(hand) or ()) < 5]
    insist(claims)
    return prove(dealer.rng.choice(claims), hand)


def _likelier(dealer: Dealer, one: Claim, other: Claim, aim: str | None = None) -> Exercise:
    rare, common = sorted((one, other), key=chance)
    why = " ".join(
        _(
            "“%(claim)s” is true of about 1 hand in %(hands)s.",
            claim=capital(in_words(claim)),
            hands=number(float(1 / chance(claim))),
        )
        for claim in (common, rare)
    )
    prompt = _("Five cards are dealt from a pack with two jokers. Which is more often true?")
    return _between(dealer, prompt, common, rare, why, aim)


def _likelier_plain(dealer: Dealer) -> Exercise:
    categories = dealer.rng.sample(
        [Category.PAIR, Category.THREE_OF_A_KIND, Category.FOUR_OF_A_KIND], 2
    )
    one, other = (Claim(category, (*dealer.ranks(1),)) for category in categories)
    return _likelier(dealer, one, other)


def _higher_yet_likelier(dealer: Dealer) -> Exercise:
    high, low = dealer.ranks(2)
    sides = dealer.ranks(2, (rank for rank in RANKS if rank != low))
    claims = Claim(Category.PAIR, (high,)), Claim(Category.PAIR, (low, *sides))
    return _likelier(dealer, *claims, "higher_is_rarer")


def _one_card_draw(pairs: tuple[tuple[Category, Category], ...], dealer: Dealer) -> Exercise:
    dealt, wanted = dealer.rng.choice(pairs)
    hand, claim = dealer.hand(dealt), Claim(wanted)
    kept = dealer.mixed(best_five(hand).cards[:4] if dealt is not wanted else hand[:4])
    unseen = [card for card in full_deck(jokers=2) if card not in kept]
    outs = sum(claim.holds([*kept, card]) for card in unseen)
    offered = {outs, outs - 2}
    while len(offered) < 4:
        offered.add(dealer.rng.randrange(1, 16))
    options = {
        count: _("%(count)s in %(total)s", count=count, total=len(unseen))
        for count in sorted(offered)
    }
    prompt = _(
        "You draw one card to these from a pack with two jokers. What is the chance of %(claim)s?",
        claim=in_words(claim),
    )
    why = _(
        "Of the %(total)s other cards, %(count)s ordinary ones and both jokers make %(claim)s.",
        total=len(unseen),
        count=outs - 2,
        claim=in_words(claim),
    )
    return choice(prompt, [kept], list(options.values()), options[outs], why, [kept])


_GROUP_DRAWS = ((Category.PAIR, Category.THREE_OF_A_KIND), (Category.TWO_PAIR, Category.FULL_HOUSE))
_FIVE_DRAWS = ((Category.FLUSH, Category.FLUSH), (Category.STRAIGHT, Category.STRAIGHT))
DRILLS = (
    Drill("truth", "truth", _true_or_not),
    Drill("truth_contained", "truth", _contained, "claim_is_exact"),
    Drill("truth_better_hand", "truth", _better_but_false, "higher_covers"),
    Drill("truth_joker", "truth", _jokers_and_side_cards, harder=True),
    Drill("higher_rank", "higher", _higher_rank),
    Drill("higher_category", "higher", _higher_category),
    Drill("higher_detail", "higher", _higher_detail),
    Drill("higher_side_card", "higher", _higher_side_card, "longer_claim"),
    Drill("proof", "proof", partial(_prove_any, NATURAL[1:4], 0, 1), "shows_too_much"),
    Drill("proof_side_card", "proof", partial(_prove_any, NATURAL[1:3], 0, 2), "shows_too_much"),
    Drill("proof_joker", "proof", partial(_prove_any, NATURAL[2:4], 1, 2), "shows_too_much", True),
    Drill("odds_plain", "odds", _likelier_plain),
    Drill("odds_detail", "odds", _higher_yet_likelier, "higher_is_rarer"),
    Drill("odds_draw", "odds", partial(_one_card_draw, _GROUP_DRAWS)),
    Drill("odds_draw_five", "odds", partial(_one_card_draw, _FIVE_DRAWS), harder=True),
)
