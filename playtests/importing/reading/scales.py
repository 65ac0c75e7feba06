"""The scale of each rating in a form: the one that it states, or else a guess."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from playtests.feedback import USUAL_SCALE
from playtests.importing.reading import ratings
from playtests.importing.reading.ratings import Scale, Score
from sessions.sheets.columns import Column

_STATED = re.compile(
    # "1 to 5", but not "1-5 minutes"
    r"(?<![\d.-])([01]) ?(?:-|–|to|\.\.) ?(\d\d?|100)\b(?! ?(?:min|sec|play|card|round|deal))"
    # "1 = dull, 7 = great"
    r"|\b([01]) ?(?:=|is|being|:) ?\D+?\b(\d\d?) ?(?:=|is|being|:)"
    # "out of 10"
    r"|(?:out of |/ ?)(\d\d?|100)\b"
)
_ANCHOR = re.compile(
    r"\b(\d\d?) ?(?:=|is|being|:) ?(?:the )?([^\d,;.)]+?)(?= and\b| to\b|[\d,;.)]|$)"
)


def settle(rated: list[Column]) -> None:
    """A form tends to keep to one scale, so the columns that do not state theirs are pooled."""
    has_seven = any(ratings.shows_seven_steps(ratings.rungs_in(each.texts)) for each in rated)
    unstated = {}
    for column in rated:
        if scale := _own_scale(column, has_seven):
            _set(column, scale)
        else:
            unstated[column] = numbers_in(column)
    shared = _scale_of(sum(unstated.values(), Counter[float]()))
    wide = [column for column, numbers in unstated.items() if max(numbers) > 5 or 0 in numbers]
    for column in unstated:
        _set(column, shared if column in wide or 2 * len(wide) > len(unstated) else USUAL_SCALE)
        if shared != USUAL_SCALE:
            column.note = "The file does not state this scale. It is a guess from the answers."
            column.is_unsure = True


def numbers_in(column: Column) -> Counter[float]:
    found: Counter[float] = Counter()
    for text, count in column.texts.items():
        if (score := ratings.read(text)) and score.number is not None:
            found[score.number] += count
    return found


def _scores(column: Column) -> list[Score]:
    return [score for score in map(ratings.read, column.texts) if score]


def _own_scale(column: Column, form_has_seven_steps: bool) -> Scale | None:
    if scale := stated(column.heading, _scores(column)):
        return scale
    if not (numbers := numbers_in(column)):
        agrees = form_has_seven_steps and column.share(lambda text: "agree" in text.lower())
        has_seven = agrees or ratings.shows_seven_steps(ratings.rungs_in(column.texts))
        return (1, 7) if has_seven else USUAL_SCALE
    return (0, 10) if "recommend" in column.heading.lower() and max(numbers) > 5 else None


def _set(column: Column, scale: Scale) -> None:
    if _runs_backwards(column.heading, _scores(column), scale):
        scale = scale[1], scale[0]
    column.kind = column.kind and column.kind._replace(scale=scale)


def _scale_of(numbers: Counter[float]) -> Scale:
    """The scale that these answers suggest.

    One answer beyond 1 to 5 is taken for a slip, unless there are few answers and it is 0, 7 or 10.
    """
    beyond = Counter({n: count for n, count in numbers.items() if n == 0 or 5 < n <= 10})
    is_a_slip = beyond.total() == 1 and (numbers.total() > 8 or not {0, 7, 10} & beyond.keys())
    if not beyond or is_a_slip or beyond.total() < numbers.total() / 50:
        return USUAL_SCALE
    worst = 0 if 0 in beyond else 1
    return worst, next(best for best in (5, 7, 10) if best >= max(beyond))


def stated(heading: str, scores: Collection[Score]) -> Scale | None:
    """What the heading, or a value such as "7/10", says."""
    tops = {score.out_of for score in scores if score.out_of}
    lowest = 0 if any(score.number == 0 for score in scores) else 1
    if found := _STATED.search(heading.lower()):
        ends = [int(end) for end in found.groups() if end]
        low, high = ends if len(ends) == 2 else (lowest, ends[0])
        return (low, high) if high > 2 else None
    return (lowest, min(tops)) if tops and min(tops) > 2 else None


def _runs_backwards(heading: str, scores: Iterable[Score], scale: Scale) -> bool:
    """As when the heading says "1 = best", or a value is "1 - Strongly agree"."""
    anchors = [
        Score(int(n), None, ratings.rung(w.strip())) for n, w in _ANCHOR.findall(heading.lower())
    ]
    middle = sum(scale) / 2
    leaning = sum(
        (each.number - middle) * (ratings.EITHER_WAY[each.words] - 3)
        for each in (*anchors, *scores)
        if each.number is not None and each.words
    )
    return leaning < 0
