"""Reading the three kinds of sheet that people keep: deals, actions and feedback."""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from functools import partial
from typing import Any, NamedTuple, TypeVar

from engine.words import counted
from playtests.exchange import dates, headers, values
from playtests.exchange.files import HEADER_WITHIN, Grid, Row, cell_text
from playtests.exchange.options import Options
from playtests.feedback import WORDING_LENGTH, Answer, Question
from playtests.text import NAME_LENGTH, NOTE_LENGTH, TITLE_LENGTH, folded, tidy

Value = TypeVar("Value")
_ABOUT = ("session", "date", "timestamp", "place", "version")
_USED = {
    "deals": (*_ABOUT, "deal", "players", "duration", "winner", "first", "notes"),
    "actions": (
        *_ABOUT,
        "deal",
        "round",
        "seat",
        "action",
        "target",
        "duration",
        "cards",
        "amount",
    ),
    "feedback": (*_ABOUT, "player"),
}
_NEEDED = {"deals": ("deal", "duration"), "actions": ("deal", "action"), "feedback": ()}
_TOTALS = {"total", "totals", "sum", "average", "mean", "median", "grand total"}
_RATED = ("enjoyment", "clarity", "control", "pace")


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
    def __init__(self, grid: Grid, top: int, kind: str, options: Options) -> None:
        self.grid, self.kind, self.options = grid, kind, options
        self.header = [cell_text(cell) for cell in grid.rows[top]]
        self.places = self._find_columns()
        self.remarks: list[str] = []
        self.rows = list(self._body(top))
        self.questions = self._find_questions() if kind == "feedback" else {}
        self._day_first = {
            column: dates.order_shown(self._cell(row, column) for _, row in self.rows)
            if options.day_first is None
            else options.day_first
            for column in ("date", "timestamp")
        }
        named = (
            values.unit_in(self.header[self.places["duration"]])
            if "duration" in self.places
            else None
        )
        self._unit = named or {"minutes": 60, "seconds": 1, None: None}[options.unit]

    @classmethod
    def find(cls, grid: Grid, options: Options) -> "Sheet | None":
        rows = grid.rows[:HEADER_WITHIN]
        found = [
            (headers.likeness(r), -top, kind)
            for top, r in enumerate(rows)
            if (kind := headers.kind_of(r))
        ]
        return cls(grid, -max(found)[1], max(found)[2], options) if found else None

    def _find_columns(self) -> dict[str, int]:
        named = [headers.column_of(text) for text in self.header]
        if self.kind == "actions" and "seat" not in named:
            named = ["seat" if column == "player" else column for column in named]
        if named.count("duration") > 1:  # beside a duration, "time" is the time of day
            named = [
                None if h.lower() == "time" else c for c, h in zip(named, self.header, strict=True)
            ]
        exact = {text.lower() for text in self.header}
        places: dict[str, int] = {}
        for place, column in enumerate(named):
            if column in exact and column != self.header[place].lower():
                continue  # a synonym gives way to the column's own name
            if column in places:
                raise ValueError(
                    f"{self.grid.name}: the columns “{self.header[places[column]]}” and "
                    f"“{self.header[place]}” both look like the {column}. Rename or remove one."
                )
            if column and column in _USED[self.kind]:
                places[column] = place
        for column in _NEEDED[self.kind] + (() if self.options.playtest else ("session",)):
            if column not in places:
                remedy = "Add one, or give --playtest NAME" if column == "session" else "Add one"
                raise ValueError(
                    f"{self.grid.name} looks like a sheet of {self.kind}, but has no {column} "
                    f"column among: {', '.join(filter(None, self.header))}. {remedy}."
                )
        return places

    def _body(self, top: int) -> Iterator[tuple[int, Row]]:
        for number, row in enumerate(self.grid.rows[top + 1 :], top + 2):
            texts = [cell_text(cell) for cell in row]
            filled = [text for text in texts if not values.is_blank(text)]
            if not filled or texts == self.header:
                continue
            alone = len(filled) == 1 and self.kind != "feedback" and not self._cell(row, "deal")
            total = filled[0].lower().rstrip(":") in _TOTALS and not self._cell(row, "date")
            if alone or total or (len(filled) == 1 and filled[0].startswith("#")):
                self.remarks.append(f"Skipped row {number}: “{filled[0][:40]}”.")
            elif any(texts[len(self.header) :]):
                raise ValueError(
                    f"{self.grid.name}, row {number}: it has more cells than the header. Put "
                    "quotation marks round any value that holds the separator."
                )
            else:
                yield number, [*row, *[None] * (len(self.header) - len(row))]

    def _cell(self, row: Row, column: str) -> Any:
        place = self.places.get(column, len(row))
        return None if place >= len(row) or values.is_blank(row[place]) else row[place]

    def _read(
        self, number: int, row: Row, place: int | None, reader: Callable[[Any], Value]
    ) -> Value | None:
        if place is None or values.is_blank(row[place]):
            return None
        try:
            return reader(row[place])
        except ValueError as error:
            where = f"{self.grid.name}, row {number}, column “{self.header[place]}”"
            cause = str(error).strip().removesuffix(".")
            raise ValueError(f"{where}: “{cell_text(row[place])[:40]}” {cause}.") from None

    def _find_questions(self) -> dict[int, Question]:
        questions = {}
        for place, wording in enumerate(self.header):
            column = headers.column_of(wording)
            if (
                not wording
                or place in self.places.values()
                or column == "private"
                or folded(wording) == "id"
            ):
                continue
            topic = headers.topic_of(wording)
            given = [self._read(n, row, place, _rated) for n, row in self.rows]
            rated = [is_rating for is_rating in given if is_rating is not None]
            mostly = 2 * sum(rated) > len(rated) or (topic in _RATED and any(rated))
            kind = "rating" if mostly and topic not in ("change", "best") else "text"
            kind = "action" if topic in ("favourite", "least useful") else kind
            questions[place] = Question(
                topic or wording[:TITLE_LENGTH], kind, wording[:WORDING_LENGTH]
            )
        return questions

    def entries(self) -> Iterator[Entry]:
        name, day = None, None
        for number, row in self.rows:

            def read(
                column: str, reader: Callable[[Any], Any], n: int = number, r: Row = row
            ) -> Any:
                return self._read(n, r, self.places.get(column), reader)

            where = f"{self.grid.name}, row {number}"
            own_name = read("session", partial(_text, TITLE_LENGTH))
            own_day, sent = (
                read(c, partial(dates.moment, day_first=self._day_first[c]))
                for c in ("date", "timestamp")
            )
            if own_name or self.options.playtest or self.kind == "feedback":
                name, day = own_name or self.options.playtest, own_day
            else:  # as in merged cells, a blank repeats the playtest above
                day = own_day or day
            if not name:
                raise ValueError(f"{where} names no playtest. Fill it in, or give --playtest NAME.")
            for column in _NEEDED[self.kind]:
                if column != "duration" and self._cell(row, column) is None:
                    raise ValueError(
                        f"{where}, column “{self.header[self.places[column]]}”: it is empty."
                    )
            known = (
                self._response(number, row) if self.kind == "feedback" else self._play(read, row)
            )
            about = (read(column, partial(_text, TITLE_LENGTH)) for column in ("place", "version"))
            yield Entry(
                where,
                self.kind,
                name,
                day.date() if day else self.options.day,
                sent,
                next(about),
                next(about),
                {key: value for key, value in known.items() if value is not None},
            )

    def _play(self, read: Callable[[str, Callable[[Any], Any]], Any], row: Row) -> dict[str, Any]:
        def whole(column: str, low: int, high: int) -> Any:
            return read(column, partial(values.whole, low=low, high=high))

        hours = self.options.hours_are_minutes
        seconds = read(
            "duration", partial(values.duration, unit=self._unit, hours_are_minutes=hours)
        )
        known = {"deal": whole("deal", 0, 1_000_000), "seconds": seconds}
        if self.kind == "deals":
            return known | {
                "players": whole("players", 2, 10),
                "winners": read("winner", values.chairs),
                "first": whole("first", 1, 10),
                "notes": read("notes", partial(_text, NOTE_LENGTH)),
            }
        own = cell_text(self._cell(row, "target")).lower() in ("self", "own", "themselves", "me")
        locks = cell_text(self._cell(row, "action")).lower().startswith("lock")
        return known | {
            "round": whole("round", 0, 100),
            "seat": whole("seat", 1, 10),
            "action": read("action", values.action),
            "target": whole("seat" if own else "target", 1, 10),
            "cards": 5 if locks else whole("cards", 1, 5),
            "amount": whole("amount", 0, 1_000_000),
        }

    def _response(self, number: int, row: Row) -> dict[str, Any]:
        readers: dict[str, Callable[[Any], Any]] = {
            "rating": _rating,
            "action": _chosen_action,
            "text": partial(_text, NOTE_LENGTH),
        }
        given = [
            (q, self._read(number, row, at, readers[q.kind])) for at, q in self.questions.items()
        ]
        answers: list[Answer] = [(question, value) for question, value in given if value]
        name = self._read(number, row, self.places.get("player"), partial(_text, NAME_LENGTH))
        return {"name": name, "answers": answers}

    def describe(self) -> list[str]:
        used = {*self.places.values(), *self.questions}
        ignored = [text for place, text in enumerate(self.header) if text and place not in used]
        return [
            f"{self.grid.name}: {counted(len(self.rows), 'row')} of {self.kind} "
            f"({self.grid.form}).",
            *([f"Ignored columns: {', '.join(ignored)}."] if ignored else []),
            *self.remarks[:10],
        ]


def _text(limit: int, cell: object) -> str:
    return tidy(values.words(cell), "is too long: it", limit)


def _rated(cell: object) -> bool:
    return values.rating(cell) is not None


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
