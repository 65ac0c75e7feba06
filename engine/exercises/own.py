"""A teacher's own question, as plain data that is stored with each answer to it."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Real
from typing import Any

from engine.cards import Card, Cards, as_cards, parse_cards, take
from engine.errors import IllegalMoveError
from engine.exercises.exercise import Exercise
from engine.exercises.numbers import read_number
from engine.exercises.typed import Typed, is_number

MOST_CHOICES = 10
MOST_CARDS = 13
LONGEST = 2000
SomeCards = str | Iterable[Card]


def declared(
    prompt: str,
    *,
    choices: Iterable[object] = (),
    answer: Any = None,
    why: str = "",
    cards: SomeCards = "",
    pick: SomeCards = "",
    within: float | Fraction = 0,
) -> dict[str, Any]:
    """The form follows from what is given. A mistake is refused here, before a student sees it."""
    if not (isinstance(prompt, str) and prompt.strip()):
        raise ValueError("A question needs some words to ask.")
    if isinstance(choices, str):
        raise ValueError("Give the choices as a list, such as ['Yes', 'No'].")
    options, offered = [str(each) for each in choices], as_cards(pick)
    shown = offered or as_cards(cards)
    if options and offered:
        raise ValueError("Give choices or cards to pick from, not both.")
    if max(map(len, (prompt, why, *options))) > LONGEST or len(shown) > MOST_CARDS:
        raise ValueError(f"A question has up to {LONGEST:,} characters and {MOST_CARDS} cards.")
    if options:
        marking = _among(options, answer)
    elif offered:
        marking = _picked(offered, answer)
    else:
        marking = _typed(answer, within)
    return {"prompt": prompt.strip(), "why": why, "cards": str(shown), **marking}


def _typed(answer: Any, within: float | Fraction) -> dict[str, Any]:
    if isinstance(answer, Real) and not isinstance(answer, bool):
        return {"form": "number", "right": [_exactly(answer)], "within": _exactly(within)}
    marking = {"form": "words", "right": [_as_typed(each) for each in _as_list(answer)]}
    return marking | {"within": _exactly(within)} if within else marking


def _as_list(answer: Any) -> list[Any]:
    if answer is None:
        return []
    return list(answer) if _is_many(answer) else [answer]


def _is_many(answer: object) -> bool:
    return isinstance(answer, list | tuple | set | frozenset)


def _as_typed(answer: object) -> str:
    return _exactly(answer) if isinstance(answer, float) else str(answer)


def _exactly(number: Any) -> str:
    text = f"{number:.12f}".rstrip("0").rstrip(".") if isinstance(number, float) else str(number)
    read_number(text)
    return text


def _among(options: list[str], answer: Any) -> dict[str, Any]:
    if not 2 <= len(set(options)) == len(options) <= MOST_CHOICES:
        raise ValueError(f"Give from 2 to {MOST_CHOICES} choices, each different.")
    wanted = [str(each) for each in _as_list(answer)]
    for each in wanted:
        if each not in options:
            raise ValueError(f"The answer “{each}” is not one of the choices.")
    form = "several" if _is_many(answer) else "choose"
    return {"form": form, "options": options, "right": sorted({*map(options.index, wanted)})}


def _picked(offered: Cards, answer: Any) -> dict[str, Any]:
    try:
        wanted, _ = take(offered, as_cards(answer or ""))
    except IllegalMoveError:
        wanted = ()
    if not wanted:
        raise ValueError(f"The answer must be some of the cards to pick from: {offered}.")
    return {"form": "pick", "right": sorted(map(int, wanted))}


def exercise_from(data: Mapping[str, Any]) -> Exercise:
    form, right = data["form"], data["right"]
    cards, within = parse_cards(data["cards"]), read_number(data.get("within", "0"))
    is_typed = form in ("number", "words")
    if form == "words" and right and all(map(is_number, right)):
        form = "number"
    return Exercise(
        form=form,
        prompt=data["prompt"],
        hands=(cards,) if cards else (),
        right=frozenset([tuple(right)] if right and not is_typed else []),
        why=data["why"],
        lit=(Cards(map(Card, right)),) if form == "pick" else (),
        options=tuple(data.get("options", ())),
        typed=Typed(tuple(right), within, data["prompt"]) if is_typed and right else None,
    )
