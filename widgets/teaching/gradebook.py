"""Filling in a gradebook's own export. The file is never stored."""

from collections.abc import Callable
from typing import NamedTuple

from sessions.classes import marks
from sessions.classes.progress import Progress
from sessions.classes.roster import Entry
from widgets.core.panel import Download, Form, Panel
from widgets.teaching.list_file import MOST_BYTES, ListFile

_NEW_COLUMN = "new"


class Matching(NamedTuple):
    marks: list[float | None]
    """For each of the file's rows."""
    matched: list[tuple[Entry, float | None]]
    only_there: list[Entry]
    only_here: list[Entry]


class Gradebook(Panel):
    template = "teaching/gradebook.html"
    most_bytes = MOST_BYTES

    def __init__(self, progress: Callable[[], Progress], back: Callable[[], None]) -> None:
        self._progress, self.back = progress, back
        self.cancel()

    def cancel(self) -> None:
        self.file: ListFile | None = None
        self.mark = marks.OVERALL
        self.column = _NEW_COLUMN
        self.out_of = 100.0

    def upload(self, form: Form) -> None:
        if not (files := form.files()):
            return
        self.cancel()
        self.file = ListFile(*files[0])
        columns = self.columns(self.file).items()
        if ours := [place for place, heading in columns if heading.startswith("Bluff Lab")]:
            self._choose_column(self.file, ours[0])  # it has been filled in before

    def kinds_of_mark(self) -> dict[str, str]:
        return {title: title for title in marks.shares(self._progress())}

    def columns(self, file: ListFile) -> dict[str, str]:
        from sessions.classes import gradebook

        own = {
            str(place): heading
            for place, heading in gradebook.columns_for_marks(file.read.table).items()
        }
        return {_NEW_COLUMN: "A new column"} | own

    @property
    def _place(self) -> int | None:
        return None if self.column == _NEW_COLUMN else int(self.column)

    def _choose_column(self, file: ListFile, column: str) -> None:
        from sessions.classes import gradebook

        self.column = column
        stated = None if self._place is None else gradebook.points_of(file.read.table, self._place)
        self.out_of = stated or 100.0

    def configure(self, form: Form) -> None:
        if self.file is None:
            return
        self.mark = form.choice("mark", self.kinds_of_mark())
        if (column := form.choice("column", self.columns(self.file))) != self.column:
            self._choose_column(self.file, column)
            return
        typed = form.text("out_of").replace(",", ".")
        if not typed.replace(".", "", 1).isdecimal() or not 0 < float(typed) <= 10_000:
            raise ValueError("Full marks must be a number above 0, such as 10 or 100.")
        self.out_of = float(typed)

    def matching(self, file: ListFile) -> Matching:
        from sessions.classes import gradebook

        progress, rows = self._progress(), file.read.entries
        students = [Entry(each.school_id, each.real_name) for each in progress.everyone]
        shares = marks.shares(progress).get(self.mark) or [None] * len(students)
        found = gradebook.matched(rows, students)
        only_here = [each for place, each in enumerate(students) if place not in found]
        matching = Matching(marks=[], matched=[], only_there=[], only_here=only_here)
        for row, student in zip(rows, found, strict=True):
            share = None if student is None else shares[student]
            mark = None if share is None else gradebook.mark_for(share, self.out_of)
            matching.marks.append(mark)
            if student is None:
                matching.only_there.append(row)
            else:
                matching.matched.append((row, mark))
        return matching

    def download(self) -> Download | None:
        from sessions.classes import gradebook

        if (file := self.file) is None:
            return None
        if self.column not in self.columns(file):
            raise ValueError("That column is now read as something else. Choose another.")
        given = self.matching(file).marks
        return Download(
            file.name,
            gradebook.filled(file.read.table, file.content, given, self._place, self.out_of),
        )
