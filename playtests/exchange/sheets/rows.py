"""What the rows mean, in the three kinds of sheet that people keep: deals, actions and feedback.

A column is read whole, and each distinct value only once.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from engine.trinity import Rules
from playtests import feedback
from playtests.exchange import dates, values
from playtests.exchange.cells import UNCOMPUTED, cell_text, check_playtests
from playtests.exchange.options import Options
from playtests.exchange.sheets import guessing, headers, ratings
from playtests.exchange.sheets.kinds import ANSWERS, STORED_AS, Column, Kind, Reading
from playtests.exchange.sheets.layout import Layout
from sessions.text import NOTE_LENGTH, TITLE_LENGTH

_UNITS = {"minutes": 60, "seconds": 1, None: None}
_NEEDED = {"deals": ("deal",), "actions": ("deal", "action"), "feedback": ()}
_VITAL = ("playtest", "date", "version", "deal", "action", "name")
"""Without these a row cannot be placed, so an odd one costs its whole row."""
_OWN_PILE = ("self", "own", "themselves", "me")
_EPOCH = datetime(1970, 1, 1)

Reader = Callable[[Any], Any]
Rows = list[tuple[int, dict[str, Any]]]
"""Each row's number, and what it says."""


class About(NamedTuple):
    """What rows say about their playtest."""

    playtest: str
    day: date | None
    sent: date | None
    place: str | None
    version: str | None


class Part(NamedTuple):
    """One sheet's rows of one playtest."""

    sheet: int
    name: str
    holds: str
    about: About
    rows: Rows


class Sheet:
    def __init__(self, layout: Layout, options: Options, chosen: Mapping[int, Kind]) -> None:
        self.layout, self.options, self.name = layout, options, layout.grid.name
        self._chosen = chosen
        self._roles = [
            chosen[place].role if place in chosen else headers.role_of(heading)
            for place, heading in enumerate(layout.headings)
        ]
        self.holds = headers.sheet_kind(zip(layout.headings, self._roles, strict=True)) or ""
        self.columns: list[Column] = []
        self._odd: list[tuple[int, str]] = []
        self._lost: set[int] = set()

    def understand(self, asked: Sequence[feedback.Question]) -> Reading:
        """Decide what each column is. Until then, headings alone say which rows hold data."""
        layout, roles = self.layout, self._roles
        places = {role: place for place, role in reversed(list(enumerate(roles)))}
        is_play = self.holds in ("deals", "actions")
        alone = {places.get(role) for role in ("playtest", "deal", "action")}
        layout.drop_asides(lambda place: not is_play or place in alone, places.get("date"))
        if is_play:
            self._fill_down(places)
        if self.holds:
            layout.refuse_spilt_rows()
        guesser = guessing.Guesser(layout, self.holds, self._chosen, asked)
        self.columns = guesser.columns()
        named = [column for column in self.columns if column.heading or column.samples]
        return Reading(self.name, self.holds, len(layout.numbers), layout.grid.form, named)

    def _fill_down(self, places: Mapping[str | None, int]) -> None:
        layout = self.layout
        if "playtest" in places:
            own = [places[role] for role in ("playtest", "date") if role in places]
            rest = [cells for place, cells in enumerate(layout.cells) if place not in own]
            has_data = [any(row) for row in zip(*rest, strict=True)]
            about = [places[role] for role in ("date", "place", "version") if role in places]
            layout.fill_down(places["playtest"], about)
            layout.keep(has_data)  # a playtest's name on a row of its own is a heading
        if self.holds == "actions" and "deal" in places:
            layout.fill_down(places["deal"], [places["round"]] if "round" in places else [])

    def _places(self, *roles: str) -> list[int]:
        return [place for place, column in enumerate(self.columns) if column.kind.role in roles]

    def _require(self, *roles: str) -> None:
        if not self._places(*roles):
            raise ValueError(
                f"{self.name} looks like a sheet of {self.holds}, but has no "
                f"{roles[0]} column among: "
                f"{', '.join(filter(None, self.layout.headings))[:400].rstrip('.')}. "
                "Add one, or give --column."
            )

    def parts(self, sheet: int) -> list[Part]:
        """``sheet`` tells it from the other sheets of an import."""
        for role in _NEEDED[self.holds]:
            self._require(role)
        if self.holds == "deals":
            self._require("duration", "winner")
        if not (self.options.playtest or self._places("playtest")):
            raise ValueError(
                f"Which playtest is {self.name} from? It has no session column. "
                "Add one, or give --playtest NAME."
            )
        names = self._read("playtest", _title, needed=not self.options.playtest)
        days = [day and day.date() for day in self._moments("date")]
        sent = self._moments("time")
        about = zip(
            names,
            days,
            [None if day else at and at.date() for day, at in zip(days, sent, strict=True)],
            self._read("place", _title),
            self._read("version", _title),
            strict=True,
        )
        read = {"deals": self._deals, "actions": self._actions, "feedback": self._responses}
        columns = {k: column for k, column in read[self.holds](sent).items() if column}
        grouped: defaultdict[tuple[Any, ...], Rows] = defaultdict(list)
        keys, rows = list(columns), zip(*columns.values(), strict=True)
        for number, night, row in zip(self.layout.numbers, about, rows, strict=True):
            known = {k: value for k, value in zip(keys, row, strict=False) if value is not None}
            if number not in self._lost and known.get("answers", True):
                grouped[night].append((number, known))
        check_playtests(len(grouped))
        nights: defaultdict[About, Rows] = defaultdict(list)
        for (name, day, *rest), found in grouped.items():
            playtest = name or _title(cell_text(self.options.playtest))
            nights[About(playtest, day or self.options.day, *rest)] += found
        return [Part(sheet, self.name, self.holds, *each) for each in nights.items()]

    @property
    def odd_cells(self) -> list[str]:
        return [text for _, text in sorted(self._odd)]

    def _read(self, role: str, reader: Reader, needed: bool = False) -> list[Any]:
        places = self._places(role)
        return self._column(places[0], reader, needed) if places else [None] * self._length

    def _if_any(self, role: str, reader: Reader) -> list[Any]:
        return self._read(role, reader) if self._places(role) else []

    @property
    def _length(self) -> int:
        return len(self.layout.numbers)

    def _column(self, place: int, reader: Reader, needed: bool = False) -> list[Any]:
        cells, role = self.layout.cells[place], self.columns[place].kind.role
        meanings: dict[Any, Any] = {None: None}
        faults: dict[Any, str] = {}
        if needed and None in cells:
            faults[None] = "it is empty" + ". Fill it in, or give --playtest NAME" * (
                role == "playtest"
            )
        distinct = dict.fromkeys(cells)  # in order, which is far kinder to the memory than a set
        distinct.pop(None, None)
        for cell in distinct:
            try:
                if cell == UNCOMPUTED:
                    raise ValueError
                meanings[cell] = reader(cell)
            except ValueError as error:
                meanings[cell], faults[cell] = None, _fault(cell, error)
        for number, cell in zip(self.layout.numbers, cells, strict=True) if faults else ():
            if cell in faults:
                where = f"{self.name}, row {number}, column “{self.layout.headings[place]}”"
                self._odd.append((number, f"{where}: {faults[cell]}."))
                if role in _VITAL and not (self.holds == "feedback" and role == "action"):
                    self._lost.add(number)
        return list(map(meanings.__getitem__, cells))

    def _moments(self, role: str) -> list[Any]:
        """The option settles only a column that cannot speak for itself."""
        cells = (cell for place in self._places(role) for cell in set(self.layout.cells[place]))
        shown = dates.order_shown(cells)
        day_first = self.options.day_first if shown is None else shown
        return self._read(role, partial(dates.moment, day_first=day_first))

    def _whole(self, role: str, low: int, high: int) -> list[Any]:
        return self._if_any(role, partial(values.whole, low=low, high=high))

    def _timed(self) -> dict[str, list[Any]]:
        heading = "".join(self.layout.headings[place] for place in self._places("duration"))
        unit = values.unit_in(heading) or _UNITS[self.options.unit]
        hours = self.options.hours_are_minutes
        return {
            "deal": self._read("deal", partial(values.whole, low=0, high=1_000_000), needed=True),
            "seconds": self._if_any("duration", lambda cell: values.duration(cell, unit, hours)),
        }

    def _deals(self, _: object) -> dict[str, list[Any]]:
        chairs = [self._column(place, values.name) for place in self._places("chair")[:10]]
        return self._timed() | {
            "players": self._if_any("players", values.table),
            "chairs": [list(row) if any(row) else None for row in zip(*chairs, strict=True)],
            "winners": self._if_any("winner", values.people),
            "first": self._if_any("first", values.person),
            "notes": self._if_any("notes", _note),
        }

    def _actions(self, _: object) -> dict[str, list[Any]]:
        seats = self._read("seat", values.person)
        targets = self._read(
            "target", lambda c: 0 if values.plain(c) in _OWN_PILE else values.person(c)
        )
        return self._timed() | {
            "round": self._whole("round", 0, 100),
            "seat": seats,
            "action": self._read("action", _an_action, needed=True),
            "target": [s if t == 0 else t for s, t in zip(seats, targets, strict=True)],
            "cards": self._whole("cards", 1, 12),
            "amount": self._whole("amount", 0, 1_000_000),
        }

    def _responses(self, sent: list[datetime | None]) -> dict[str, list[Any]]:
        places = self._places(*ANSWERS)
        answers = sum(self._length - self.layout.cells[place].count(None) for place in places)
        self.layout.allowance.spend_on_feedback(self.name, self._length, answers)
        columns = [self._column(place, self._answer_reader(place)) for place in places]
        rows = zip(*columns, strict=True) if columns else [()] * self._length
        return {
            "name": self._if_any("name", values.name),
            "sent": [at and (at - _EPOCH).total_seconds() for at in sent],
            "answers": [list(chain.from_iterable(filter(None, row))) for row in rows],
        }

    def _answer_reader(self, place: int) -> Reader:
        heading, kind = self.columns[place][:2]
        wording = _shortened(heading or "Untitled")
        stored_as = STORED_AS.get(kind.role, kind.role)
        about = feedback.Question(kind.topic or wording, stored_as, wording)._asdict()
        cells = (
            set(self.layout.cells[place]) - {None} if kind.role in ("rating", "ticks") else set()
        )
        if kind.role == "rating":
            scale = kind.scale or feedback.USUAL_SCALE
            return partial(_rating, about, scale, ratings.ladder_for(cells, scale))
        if kind.role == "action":
            return partial(_chosen_action, about)
        if kind.role == "ticks":
            separator = guessing.tick_separator(cells)
            return lambda c: _answers(about, guessing.ticks_in(_note(c), separator)[:30])
        return lambda cell: [{**about, "value": text}] if (text := _note(cell)) else []

    def remarks(self) -> list[str]:
        skipped = self.layout.skipped
        return [
            *skipped[:10],
            *([f"Skipped {len(skipped) - 10:,} more."] if skipped[10:] else []),
        ]


def _title(cell: object) -> str:
    return values.words(cell, TITLE_LENGTH)


def _note(cell: object) -> str:
    return values.words(cell, NOTE_LENGTH)


def _fault(cell: object, error: ValueError) -> str:
    if cell == UNCOMPUTED:
        return "it is a formula with no stored value. Open the file in a spreadsheet, and save it"
    return f"“{values.without_addresses(cell_text(cell))[:40]}” {str(error).removesuffix('.')}"


def _shortened(heading: str) -> str:
    """A grid's rows differ at the end, so a long wording loses its middle."""
    limit = feedback.WORDING_LENGTH
    heading = values.words(heading[:500] + heading[500:][-500:], 1000)
    return heading if len(heading) <= limit else f"{heading[: limit - 101]}…{heading[-100:]}"


def _an_action(cell: object) -> str:
    """Left as text, since only the playtest's rules say what "5" or "draw" is."""
    text = values.plain(_title(cell))
    if not (text.isdecimal() and 1 <= int(text) <= 10):
        values.action(text, Rules())
    return text


def _answers(about: dict[str, Any], texts: Iterable[str]) -> list[dict[str, Any]]:
    return [about | {"value": text} for text in texts if text]


def _rating(
    about: dict[str, Any], scale: ratings.Scale, ladder: dict[str, float], cell: object
) -> list[dict[str, Any]]:
    value = ratings.on_one_to_five(cell, scale, ladder)
    return [feedback.as_given(about | {"value": value}, _title(cell), scale)]


def _chosen_action(about: dict[str, Any], cell: object) -> list[dict[str, Any]]:
    """A sentence is a comment, even where an action was asked for."""
    text = _note(cell)
    try:
        name = values.action(text, Rules()) if len(text.split()) <= 3 else ""
    except ValueError:
        name = ""
    if name and (name in feedback.actions_of(Rules()) or " " not in text):
        return [feedback.as_given(about | {"value": name}, text)]
    return [about | {"kind": "text", "value": text}]
