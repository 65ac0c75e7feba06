"""From a form's cell to answers as they are stored."""

from collections.abc import Callable
from typing import Any

from engine.trinity import Rules
from playtests import feedback
from playtests.importing.reading import ratings, values
from playtests.importing.reading.kinds import STORED_AS
from sessions.sheets.columns import Column
from sessions.sheets.kinds import Kind

Answers = list[dict[str, Any]]
_MOST_TICKS = 30


def wording_of(heading: str) -> str:
    """A grid's rows differ at the end, so a long wording loses its middle."""
    limit = feedback.WORDING_LENGTH
    heading = values.words(heading[:500] + heading[500:][-500:], 1000) or "Untitled"
    return heading if len(heading) <= limit else f"{heading[: limit - 101]}…{heading[-100:]}"


def reader(column: Column) -> Callable[[Any], Answers]:
    kind, wording = column.kind or Kind("comment"), wording_of(column.heading)
    question = feedback.Question(
        kind.topic or wording, STORED_AS.get(kind.role, kind.role), wording
    )
    about, scale = question._asdict(), kind.scale or feedback.USUAL_SCALE
    ladder = ratings.ladder_for(column.texts if kind.role == "rating" else (), scale)
    separator = values.tick_separator(column.texts)

    def rating(cell: object) -> Answers:
        value = ratings.on_one_to_five(cell, scale, ladder)
        return [feedback.as_given(about | {"value": value}, values.title(cell), scale)]

    def action(cell: object) -> Answers:
        """A sentence is a comment, even where an action was asked for."""
        text = values.note(cell)
        if values.is_an_action(text) or (" " not in text and values.could_be_an_action(text)):
            return [feedback.as_given(about | {"value": values.action(text, Rules())}, text)]
        return [about | {"kind": "text", "value": text}]

    def ticks(cell: object) -> Answers:
        ticked = values.ticks_in(values.note(cell), separator)[:_MOST_TICKS]
        return [about | {"value": text} for text in ticked]

    def words(cell: object) -> Answers:
        return [about | {"value": text}] if (text := values.note(cell)) else []

    return {"rating": rating, "action": action, "ticks": ticks}.get(kind.role, words)
