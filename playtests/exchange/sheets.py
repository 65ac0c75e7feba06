"""What the rows mean, in the three kinds of sheet that people keep: deals, actions and feedback."""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from functools import partial
from typing import Any, NamedTuple

from engine.words import counted
from playtests.exchange import dates, headers, values
from playtests.exchange.files import cell_text
from playtests.exchange.layout import Layout, Line
from playtests.exchange.options import Options
from playtests.feedback import WORDING_LENGTH, Question
from sessions.text import NAME_LENGTH, NOTE_LENGTH, TITLE_LENGTH, tidy

_RATED = ("enjoyment", "clarity", "control", "pace")
_UNITS = {"minutes": 60, "seconds": 1, None: None}


class Entry(NamedTuple):
    """One row, understood."""

    where: str
    kind: str
    playtest: str
    day: date | None
    sent: datetime | None
    place: str | None
    version: str | None
    known: dict[str, Any]


class Sheet:
    def __init__(self, layout: Layout, options: Options) -> None:
        self.layout, self.options = layout, options
        if not options.playtest:
            layout.require("session", remedy="Add one, or give --playtest NAME")
        self.questions = dict(self._find_questions()) if layout.kind == "feedback" else {}
        self._day, self._sent = map(self._date_reader, ("date", "timestamp"))
        timed = layout.header[layout.places["duration"]] if "duration" in layout.places else ""
        unit, hours = values.unit_in(timed) or _UNITS[options.unit], options.hours_are_minutes
        self._duration = partial(values.duration, unit=unit, hours_are_minutes=hours)

    def _date_reader(self, column: str) -> Callable[[Any], datetime]:
        """The option settles only a column that cannot speak for itself."""
        shown = dates.order_shown(line.cell(column) for line in self.layout.lines)
        return partial(dates.moment, day_first=self.options.day_first if shown is None else shown)

    def _find_questions(self) -> Iterator[tuple[int, Question]]:
        for place, wording in enumerate(self.layout.header):
            is_private = headers.column_of(wording) == "private" or wording.lower() == "id"
            if wording and place not in self.layout.places.values() and not is_private:
                topic = headers.topic_of(wording)
                kind = self._kind_of_answers(place, topic)
                yield (
                    place,
                    Question(topic or wording[:TITLE_LENGTH], kind, wording[:WORDING_LENGTH]),
                )

    def _kind_of_answers(self, place: int, topic: str | None) -> str:
        if topic in ("favourite", "least useful"):
            return "action"
        if topic in ("change", "best"):
            return "text"
        given = [line for line in self.layout.lines if line.cell(place) is not None]
        rated = sum(line.read(place, values.rating) is not None for line in given)
        return "rating" if 2 * rated > len(given) or (rated and topic in _RATED) else "text"

    def entries(self) -> Iterator[Entry]:
        kind, title = self.layout.kind, partial(_text, TITLE_LENGTH)
        read = {"deals": self._deal, "actions": self._action, "feedback": self._response}[kind]
        for line in self.layout.lines:
            if not (playtest := line.read("session", title) or self.options.playtest):
                raise line.fault("session", "it is empty. Fill it in, or give --playtest NAME")
            day = line.read("date", self._day)
            yield Entry(
                where=line.where,
                kind=kind,
                playtest=playtest,
                day=day.date() if day else self.options.day,
                sent=line.read("timestamp", self._sent),
                place=line.read("place", title),
                version=line.read("version", title),
                known={key: value for key, value in read(line).items() if value is not None},
            )

    def _timed(self, line: Line) -> dict[str, Any]:
        number = _filled(line, "deal", _whole(line, "deal", 0, 1_000_000))
        return {"deal": number, "seconds": line.read("duration", self._duration)}

    def _deal(self, line: Line) -> dict[str, Any]:
        return self._timed(line) | {
            "players": _whole(line, "players", 2, 10),
            "winners": line.read("winner", values.chairs),
            "first": _whole(line, "first", 1, 10),
            "notes": line.read("notes", partial(_text, NOTE_LENGTH)),
        }

    def _action(self, line: Line) -> dict[str, Any]:
        own = cell_text(line.cell("target")).lower() in ("self", "own", "themselves", "me")
        locks = cell_text(line.cell("action")).lower().startswith("lock")
        return self._timed(line) | {
            "round": _whole(line, "round", 0, 100),
            "seat": _whole(line, "seat", 1, 10),
            "action": _filled(line, "action", line.read("action", values.action)),
            "target": _whole(line, "seat" if own else "target", 1, 10),
            "cards": 5 if locks else _whole(line, "cards", 1, 5),
            "amount": _whole(line, "amount", 0, 1_000_000),
        }

    def _response(self, line: Line) -> dict[str, Any]:
        given = [
            (q, line.read(place, _ANSWER_READERS[q.kind])) for place, q in self.questions.items()
        ]
        return {
            "name": line.read("player", partial(_text, NAME_LENGTH)),
            "answers": [(question, value) for question, value in given if value],
        }

    def describe(self) -> list[str]:
        layout = self.layout
        used = {*layout.places.values(), *self.questions}
        ignored = [text for place, text in enumerate(layout.header) if text and place not in used]
        rows = counted(len(layout.lines), "row")
        return [
            f"{layout.grid.name}: {rows} of {layout.kind} ({layout.grid.form}).",
            *([f"Ignored columns: {', '.join(ignored)}."] if ignored else []),
            *layout.skipped[:10],
        ]


def _whole(line: Line, column: str, low: int, high: int) -> int | None:
    return line.read(column, partial(values.whole, low=low, high=high))


def _filled(line: Line, column: str, value: object) -> object:
    if value is None:
        raise line.fault(column, "it is empty")
    return value


def _text(limit: int, cell: object) -> str:
    return tidy(values.words(cell), "is too long: it", limit)


def _rating(cell: object) -> float:
    rating = values.rating(cell)
    if rating is None or not 1 <= rating <= 5:
        raise ValueError(
            "is not a rating from 1 to 5, or from “Strongly disagree” to “Strongly agree”"
        )
    return rating


def _chosen_action(cell: object) -> str:
    text = _text(NOTE_LENGTH, cell)
    try:
        return "lock" if "lock" in text.lower() else values.action(cell)
    except ValueError:
        return text


_ANSWER_READERS: dict[str, Callable[[Any], Any]] = {
    "rating": _rating,
    "action": _chosen_action,
    "text": partial(_text, NOTE_LENGTH),
}
