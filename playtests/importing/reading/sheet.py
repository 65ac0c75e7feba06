"""What the rows of a sheet say. A column is read whole, and each distinct value only once."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from itertools import chain
from typing import Any

from playtests.importing.offers import DealRow, Response, SheetFile, SheetOffer, check_playtests
from playtests.importing.options import Options
from playtests.importing.reading import answers, values
from playtests.importing.reading.kinds import ANSWERS
from sessions.sheets import dates, durations
from sessions.sheets.cells import UNCOMPUTED, cell_text, without_addresses
from sessions.sheets.columns import Shape
from sessions.sheets.proposals import Preview
from sessions.sheets.table import Table
from sessions.text import folded

Reader = Callable[[Any], Any]
Facts = dict[str, list[Any]]
"""For each fact that the sheet gives, its value in each row."""
_NO_VALUE = "it is a formula with no stored value. Open the file in a spreadsheet, and save it"
_NEEDED: dict[str, list[tuple[str, ...]]] = {
    "deals": [("deal",), ("duration", "winner", "end")],
    "actions": [("deal",), ("action",)],
    "feedback": [("rating", *ANSWERS)],
}
_VITAL = ("playtest", "date", "version", "deal", "action", "name")
"""Without these a row cannot be placed, so an odd one costs its whole row."""
_SECONDS_IN = {"minutes": 60, "seconds": 1, None: None}
_EPOCH = datetime(1970, 1, 1)


class Sheet:
    def __init__(self, table: Table, preview: Preview, options: Options) -> None:
        self.table, self._options = table, options
        self._holds, self._proposals = preview.holds, preview.columns
        self._odd: list[tuple[int, str]] = []
        self._lost: set[int] = set()

    @property
    def answers(self) -> int:
        places = self._places(*ANSWERS) if self._holds == "feedback" else []
        return sum(self.table.columns[place].counts.total() for place in places)

    @property
    def odd_cells(self) -> list[str]:
        return [text for _, text in sorted(self._odd)]

    def read(self) -> SheetFile:
        self._require_columns()
        sent = self._moments("time")
        offers = self._offers(sent)
        if self._holds == "feedback":
            columns = self._add_responses(offers, sent)
        elif self._holds == "deals":
            columns = self._add_deals(offers)
        else:
            columns = self._add_actions(offers)
        distinct = {id(offer): offer for offer in offers if offer.deals or offer.responses}
        return SheetFile(self.table.name, list(distinct.values()), self._holds, columns)

    def _require_columns(self) -> None:
        name, headings = self.table.name, [each.heading for each in self._proposals if each.heading]
        for roles in _NEEDED[self._holds]:
            if self.table.numbers and not self._places(*roles):
                raise ValueError(
                    f"{name} looks like a sheet of {self._holds}, but has no {roles[0]} column "
                    f"among: {', '.join(headings)[:400].rstrip('.')}. Add one, or give --column."
                )
        if not (self._options.playtest or self._places("playtest")):
            raise ValueError(
                f"Which playtest is {name} from? It has no session column. "
                "Add one, or give --playtest NAME."
            )

    def _offers(self, sent: list[datetime | None]) -> list[SheetOffer]:
        """For each row, the offer of its playtest."""
        usual_name = self._options.playtest and values.title(self._options.playtest)
        names = self._column("playtest", values.title, is_needed=not usual_name)
        noted = [at or start for at, start in zip(sent, self._start_moments(), strict=True)]
        about = zip(
            self.table.numbers,
            names,
            [day.date() if day else self._options.day for day in self._moments("date")],
            [at and at.date() for at in noted],
            self._column("place", values.title),
            self._column("version", values.title)
            if self._holds == "feedback"
            else [None] * len(names),
            strict=True,
        )
        found: dict[object, SheetOffer] = {}
        offers = []
        for row, name, day, sent_on, place, version in about:
            key = name or usual_name or "", day, None if day else sent_on, version
            if (offer := found.get(key)) is None:
                offer = found[key] = SheetOffer(key[0], day, key[2], row, version=version)
                check_playtests(len(found))
            offer.place = offer.place or place or ""
            offers.append(offer)
        return offers

    def _add_deals(self, offers: list[SheetOffer]) -> list[str]:
        chairs = [self._read(place, values.name) for place in self._places("chair")[:10]]
        facts = {
            "seconds": self._lengths(),
            "players": self._if_any("players", values.table),
            "chairs": [list(row) if any(row) else None for row in zip(*chairs, strict=True)],
            "winners": self._if_any("winner", values.people),
            "first": self._if_any("first", values.person),
            "notes": self._if_any("notes", values.note),
        }
        for offer, deal in self._deal_rows(offers, facts):
            offer.deals.append(deal)
        return [fact for fact, column in facts.items() if column]

    def _add_actions(self, offers: list[SheetOffer]) -> list[str]:
        seats, targets = self._column("seat", values.person), self._column("target", values.target)
        facts = {
            "seconds": self._lengths(),
            "round": self._if_any("round", partial(values.whole, low=0, high=100)),
            "seat": seats,
            "action": self._column("action", values.typed_action, is_needed=True),
            "target": [
                seat if target == values.OWN_PILE else target
                for seat, target in zip(seats, targets, strict=True)
            ],
            "cards": self._if_any("cards", partial(values.whole, low=1, high=12)),
            "amount": self._if_any("amount", partial(values.whole, low=0, high=1_000_000)),
        }
        deals: dict[object, list[Any]] = {}
        last_name, last_number, moves = "", -1, list[Any]()
        for offer, (row, number, move, version) in self._deal_rows(offers, facts):
            # A deal goes on past midnight, and its date may be written only once.
            goes_on = not offer.day and (offer.name, number) == (last_name, last_number)
            key = folded(offer.name), offer.day, offer.sent, number
            if not goes_on and key not in deals:
                deals[key] = []
                offer.deals.append(DealRow(row, number, {"actions": deals[key]}, version))
            moves = moves if goes_on else deals[key]
            moves.append(move)
            last_name, last_number = offer.name, number
        return ["actions"]

    def _deal_rows(
        self, offers: list[SheetOffer], facts: Facts
    ) -> Iterator[tuple[SheetOffer, DealRow]]:
        numbers = self._column("deal", partial(values.whole, low=0, high=1_000_000), is_needed=True)
        versions = self._column("version", values.title)
        facts = {fact: column for fact, column in facts.items() if column}
        rows = zip(self.table.numbers, offers, numbers, versions, *facts.values(), strict=True)
        for row, offer, number, version, *cells in rows:
            if row not in self._lost:
                known = {f: cell for f, cell in zip(facts, cells, strict=True) if cell is not None}
                offer.version = offer.version or version
                yield offer, DealRow(row, number, known, version)

    def _add_responses(self, offers: list[SheetOffer], sent: list[datetime | None]) -> list[str]:
        places, names = self._places(*ANSWERS), self._column("name", values.name)
        columns = [
            self._read(place, answers.reader(self.table.columns[place], self._proposals[place]))
            for place in places
        ]
        for row, offer, name, at, *cells in zip(
            self.table.numbers, offers, names, sent, *columns, strict=True
        ):
            given = list(chain.from_iterable(filter(None, cells)))
            if given and row not in self._lost:
                body = {"sent": at and (at - _EPOCH).total_seconds(), "answers": given}
                offer.responses.append(Response(body, row, name))
        return [answers.wording_of(self._proposals[place].heading) for place in places]

    def _lengths(self) -> list[Any]:
        """In seconds: as the sheet gives them, or else from when each began and ended."""
        if places := self._places("duration"):
            heading, options = self._proposals[places[0]].heading, self._options
            unit = durations.unit_in(heading) or _SECONDS_IN[options.unit]
            return self._read(
                places[0], lambda c: durations.duration(c, unit, options.hours_are_minutes)
            )
        if not self._places("end"):
            return []
        began, ended = (self._column(role, values.time_of_day) for role in ("start", "end"))
        lengths = [
            None if start is None or end is None else values.seconds_between(start, end)
            for start, end in zip(began, ended, strict=True)
        ]
        for place, seconds in enumerate(lengths):
            if seconds is not None and not 0 < seconds <= durations.LONGEST_SECONDS:
                lengths[place], row = None, self.table.numbers[place]
                self._note_odd(
                    row, self._places("end")[0], "it is not within six hours after the start"
                )
        return lengths

    def _start_moments(self) -> list[Any]:
        has_days = any(self.table.columns[p].shape is Shape.MOMENT for p in self._places("start"))
        return (
            self._moments("start")
            if has_days and not self._places("date")
            else [None] * len(self.table.numbers)
        )

    def _moments(self, role: str) -> list[Any]:
        """The option settles only a column that cannot speak for itself."""
        shown = dates.order_shown(
            c for p in self._places(role) for c in self.table.columns[p].counts
        )
        day_first = self._options.day_first if shown is None else shown
        return self._column(role, partial(dates.moment, day_first=day_first))

    def _places(self, *roles: str) -> list[int]:
        return [place for place, proposal in enumerate(self._proposals) if proposal.role in roles]

    def _column(self, role: str, reader: Reader, is_needed: bool = False) -> list[Any]:
        """All None if there is no such column."""
        places = self._places(role)
        return (
            self._read(places[0], reader, is_needed) if places else [None] * len(self.table.numbers)
        )

    def _if_any(self, role: str, reader: Reader) -> list[Any]:
        return self._column(role, reader) if self._places(role) else []

    def _read(self, place: int, reader: Reader, is_needed: bool = False) -> list[Any]:
        column = self.table.columns[place]
        meanings: dict[Any, Any] = {None: None, UNCOMPUTED: None}
        faults: dict[Any, str] = {UNCOMPUTED: _NO_VALUE}
        if is_needed:
            is_name = self._proposals[place].role == "playtest"
            faults[None] = "it is empty" + (
                ". Fill it in, or give --playtest NAME" if is_name else ""
            )
        for cell in column.counts:
            try:
                meanings[cell] = reader(cell)
            except ValueError as error:
                shown = without_addresses(cell_text(cell))[:40]
                meanings[cell], faults[cell] = None, f"“{shown}” {str(error).removesuffix('.')}"
        if not faults.keys().isdisjoint(column.cells):
            for row, cell in zip(self.table.numbers, column.cells, strict=True):
                if cell in faults:
                    self._note_odd(row, place, faults[cell])
        return list(map(meanings.__getitem__, column.cells))

    def _note_odd(self, row: int, place: int, fault: str) -> None:
        proposal = self._proposals[place]
        self._odd.append(
            (row, f"{self.table.name}, row {row}, column “{proposal.heading}”: {fault}.")
        )
        is_an_answer = self._holds == "feedback" and proposal.role in ANSWERS
        if proposal.role in _VITAL and not is_an_answer:
            self._lost.add(row)
