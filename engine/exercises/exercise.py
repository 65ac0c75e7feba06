"""What an exercise is, and the skills and misconceptions that exercises are about."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.cards import Card, Cards
from engine.exercises.typed import Typed, meaning
from engine.hands.dealer import Dealer
from engine.hands.lookup import evaluate
from engine.hands.values import Category
from engine.hands.wording import headline
from engine.languages import N_

SKILLS = {
    "name": N_("Name the hand"),
    "build": N_("Build a hand"),
    "order": N_("Put hands in order"),
    "categories": N_("Compare kinds of hand"),
    "ranks": N_("Compare ranks"),
    "kickers": N_("Kickers"),
    "ties": N_("Ties"),
    "jokers": N_("Use a joker"),
    "truth": N_("Is the claim true?"),
    "higher": N_("Which claim is higher?"),
    "proof": N_("Prove a claim"),
    "odds": N_("Weigh the odds"),
}

_SUIT_SIGNS = str.maketrans("cdhs", "♣♦♥♠")


class Misconception(NamedTuple):
    title: str
    truth: str


MISCONCEPTIONS = {
    "flush_vs_straight": Misconception("Flush against straight", N_("A flush beats a straight.")),
    "ace_low": Misconception(
        "The ace low", N_("A-2-3-4-5 is a straight, and it is the lowest one.")
    ),
    "wrap_around": Misconception(
        "Wrap-around straights", N_("An ace can start or end a straight, but not sit inside one.")
    ),
    "two_pair_vs_three": Misconception(
        "Two pair against three of a kind", N_("Three of a kind beats any two pair.")
    ),
    "kickers": Misconception(
        "Kickers", N_("When the main cards tie, the highest other card decides.")
    ),
    "suits": Misconception("Suits breaking ties", N_("No suit is better than another.")),
    "full_house": Misconception(
        "A full house’s three against its pair",
        N_("The three counts first, however high the pair is."),
    ),
    "wasted_joker": Misconception(
        "A wasted joker", N_("A joker becomes whichever card helps most.")
    ),
    "claim_is_exact": Misconception(
        "A claim must name the whole hand",
        N_("A claim is true if the hand contains it, even with more."),
    ),
    "higher_covers": Misconception(
        "A better hand makes any claim true", N_("The cards named must really be there.")
    ),
    "longer_claim": Misconception(
        "The longer claim is higher", N_("Side cards are compared from the top, one at a time.")
    ),
    "shows_too_much": Misconception(
        "Showing too much", N_("A proof is only the cards that were claimed.")
    ),
    "higher_is_rarer": Misconception(
        "A higher claim is always rarer",
        N_("Each extra card named makes a claim much less likely."),
    ),
}

Answer = tuple[int, ...]
"""By form: the option's place, the picked cards in rising order, or hands' places from the best."""


class Marking(NamedTuple):
    given: Answer | str
    right: bool | None
    """None where no answer is the right one."""
    misconception: str | None


@dataclass(frozen=True)
class Exercise:
    form: str
    """``choose`` one option or ``several``, ``pick`` cards from the first hand, ``order`` the
    hands, or type a ``number`` or ``words``.
    """
    prompt: str
    hands: tuple[Cards, ...]
    right: frozenset[Answer]
    why: str
    lit: tuple[Cards, ...]
    """The cards of each hand that decide it."""
    options: tuple[str, ...] = ()
    traps: Mapping[Answer, str] = field(default_factory=dict)
    """The misconception that each telling wrong answer shows."""
    picks: int | None = None
    """How many cards to pick, if saying so gives nothing away."""
    named: tuple[Category, ...] = ()
    """The categories that its words name."""
    typed: Typed | None = None
    turned_over: Cards | None = None
    """Shown with the answer."""

    def mark(self, given: Answer | str) -> Marking:
        if isinstance(given, str):
            return Marking(given, self.typed.accepts(given) if self.typed else None, None)
        return Marking(given, given in self.right if self.right else None, self.traps.get(given))

    def is_right(self, given: Answer | str) -> bool:
        """Of an answer that was given long ago, and that cannot be asked for again."""
        try:
            return bool(self.mark(given).right)
        except ValueError:
            return False

    def with_key(self, answers: Sequence[Sequence[int] | str]) -> "Exercise":
        """The same question with other right answers. Its explanation was of the old ones."""
        if self.form in ("number", "words"):
            typed = self.typed or Typed((), prompt=self.prompt)
            return replace(self, typed=typed._replace(answers=tuple(map(str, answers))), why="")
        right = frozenset(tuple(map(int, answer)) for answer in answers)
        lit = (Cards(map(Card, min(right))),) if self.form == "pick" else ()
        return replace(self, right=right, lit=lit, why="")

    @property
    def solution(self) -> Answer | str:
        return self.typed.answers[0] if self.typed else min(self.right, default="")

    def in_words(self, given: Answer | str) -> str:
        if isinstance(given, str):
            return given
        if self.form == "pick":
            return str(Cards(map(Card, given))).translate(_SUIT_SIGNS)
        if self.form == "order":
            return " > ".join(headline(evaluate(self.hands[place])) for place in given)
        return "; ".join(self.options[place] for place in given)

    def meaning_of(self, given: Answer | str) -> str:
        """The same for one answer, however it was typed."""
        meant = meaning(given) if isinstance(given, str) else self.in_words(given)
        return str(sorted(meant) if isinstance(meant, frozenset) else meant)

    @property
    def highest(self) -> Category:
        """How far up the ladder one must have come to understand it."""
        return max(*self.named, *(evaluate(hand).category for hand in self.hands), Category(0))


def choice(
    prompt: str,
    hands: Sequence[Cards],
    options: Sequence[str],
    right: str,
    why: str,
    lit: Sequence[Cards],
    traps: Mapping[str, str] | None = None,
    named: Iterable[Category] = (),
) -> Exercise:
    """An exercise with one right option. ``right`` and ``traps`` name options by their text."""
    places: dict[str, Answer] = {text: (place,) for place, text in enumerate(options)}
    wrong = {places[text]: name for text, name in (traps or {}).items() if text != right}
    return Exercise(
        "choose",
        prompt,
        tuple(hands),
        frozenset([places[right]]),
        why,
        tuple(lit),
        tuple(options),
        wrong,
        named=tuple(named),
    )


class Drill(NamedTuple):
    name: str
    skill: str
    make: Callable[[Dealer], Exercise]
    aim: str | None = None
    """The misconception that it is built to bring out."""
    harder: bool = False
    practised: bool = True
    """If not, only the checks ask it."""
