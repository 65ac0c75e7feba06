"""The words that other languages use in dates, from Unicode's tables by way of Babel."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from babel import Locale

from sessions.text import folded

_LANGUAGES = (
    "ar bg ca cs cy da de el es et eu fi fr ga gl he hi hr hu id is it ja ko lt lv ms nb nl pl pt "
    "ro ru sk sl sr sv sw th tr uk vi zh"
)


def _names(table: Mapping[str, Any]) -> Iterator[tuple[Any, str]]:
    for use in ("format", "stand-alone"):
        for width in ("abbreviated", "wide"):
            for key, name in table[use][width].items():
                yield key, folded(name).replace(".", "").split()[-1]


@cache
def months() -> dict[str, set[int]]:
    """What each word may mean: "listopad" is October in Croatian, and November in Polish."""
    found: defaultdict[str, set[int]] = defaultdict(set)
    for language in _LANGUAGES.split():
        for number, name in _names(Locale(language).months):
            found[name].add(number)
    return {name: numbers for name, numbers in found.items() if not name.isdecimal()}


@cache
def afternoons() -> set[str]:
    """Words that say what "PM" does."""
    names = [each for code in _LANGUAGES.split() for each in _names(Locale(code).day_periods)]
    later = {name for key, name in names if key.startswith(("pm", "afternoon", "evening"))}
    return later - {name for key, name in names if key.startswith(("am", "morning"))}
