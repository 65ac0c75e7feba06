"""A level of a teacher's own, checked before a student sees it."""

import hashlib
from collections.abc import Iterable
from functools import cache
from itertools import zip_longest
from random import Random

from engine import liars
from engine.exercises import DRILLS
from engine.exercises.exercise import SKILLS
from engine.exercises.levels import FIRST_OWN_NUMBER, LEVELS, Level, within
from engine.exercises.mastery import drills_of
from engine.hands.values import Category

LONGEST_TITLE, LONGEST_TEXT = 80, 2000


def declared_level(
    title: str,
    rules: liars.Rules,
    bot: str,
    deals: Iterable[Category | str],
    practice: str | Iterable[str] | None,
    why: str,
    lesson: str,
) -> Level:
    if not (isinstance(title, str) and 0 < len(title.strip()) <= LONGEST_TITLE):
        raise ValueError(f"A level needs a title of up to {LONGEST_TITLE} characters.")
    if not isinstance(rules, liars.Rules):
        raise ValueError(f"A level's rules are a liars.Rules(…), not {rules!r}.")
    if not (isinstance(bot, str) and bot in liars.BOTS):
        raise ValueError(f"A level's bot is one of {', '.join(liars.BOTS)}, not {bot!r}.")
    if not all(isinstance(text, str) and len(text) <= LONGEST_TEXT for text in (why, lesson)):
        raise ValueError(f"A level's why and lesson are text of up to {LONGEST_TEXT:,} characters.")
    stacked = [deals] if isinstance(deals, str | Category) else list(deals)
    if stacked:
        rules = liars.Rules.from_data(rules.to_data() | {"featured": stacked})
    shown = tuple(sorted(set(rules.featured_categories)))
    drills = _usual_drills(rules) if practice is None else _drills_for(practice, rules)
    return Level(_number_for(title), title.strip(), shown, why, rules, drills, lesson, bot)


def _number_for(title: str) -> int:
    """Progress is kept by a level's title, so that its rules and its notebook can be changed."""
    digest = hashlib.sha256(" ".join(title.casefold().split()).encode()).digest()
    return FIRST_OWN_NUMBER + int.from_bytes(digest[:4])


def _usual_drills(rules: liars.Rules) -> tuple[str, ...]:
    """Those of the latest of the seven levels that has nothing more than these rules have."""
    earlier = [
        level
        for level in LEVELS.values()
        if level.rules.categories[-1] <= rules.categories[-1]
        and level.rules.kickers <= rules.kickers
    ]
    return earlier[-1].drills if earlier else ()


def _drills_for(practice: str | Iterable[str], rules: liars.Rules) -> tuple[str, ...]:
    """The skills take turns, so that a short step has a question on each."""
    top, by_skill = rules.top, []
    skills = [practice] if isinstance(practice, str) else practice
    for name in skills:
        if name not in SKILLS:
            raise ValueError(f"There is no skill {name!r}. Choose from: {', '.join(SKILLS)}.")
        fitting = [drill for drill in drills_of([name], harder=False) if _fits(drill, top)]
        if not fitting:
            raise ValueError(f"The skill {name!r} needs hands above {top}.")
        by_skill.append(fitting)
    in_turn = (drill for turn in zip_longest(*by_skill) for drill in turn if drill in DRILLS)
    return tuple(dict.fromkeys(in_turn))


@cache
def _fits(drill: str, top: Category) -> bool:
    """Whether it often has a question with no hand above ``top``."""
    return within(drill, top, Random(drill), tries=30).exercise().highest <= top
