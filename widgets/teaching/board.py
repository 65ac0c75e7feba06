"""The teacher's live view of a class, and the way in to everything that they do with it."""

from collections import Counter
from collections.abc import Hashable
from datetime import date

from engine.exercises.check import OCCASIONS
from engine.exercises.exercise import MISCONCEPTIONS, SKILLS
from engine.selfcheck import EXERCISES
from playtests.exporting.spreadsheet import to_csv
from sessions.classes import checks, marks
from sessions.classes.progress import Progress, Student
from sessions.people import devices
from sessions.rooms.room import Room, open_rooms
from sessions.rooms.seating import Seating
from sessions.store.log import StaleError
from widgets.core.bookmarks import start_hosting
from widgets.core.confirm import Confirm
from widgets.core.panel import Download, Form, Panel
from widgets.core.visitor import Visitor
from widgets.site.homework import Homework
from widgets.teaching.asking import Asking
from widgets.teaching.class_list import ClassList
from widgets.teaching.destinations import Destinations
from widgets.teaching.gradebook import Gradebook
from widgets.teaching.live import Live
from widgets.teaching.overview import Overview
from widgets.teaching.remarking import Remarking
from widgets.teaching.student import StudentPage

_PROJECTING = "projecting"


class Board(Panel):
    template = "teaching/board.html"
    ticking = True
    skills = SKILLS
    misconceptions = MISCONCEPTIONS
    occasions = OCCASIONS
    coding_exercises = EXERCISES
    per_cent = staticmethod(marks.per_cent)

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.log = visitor, visitor.log
        self.destinations, self.confirm = Destinations(visitor), Confirm()
        self.projecting = devices.recall(self.log, visitor.device, _PROJECTING) is not None
        self.page: Asking | StudentPage | ClassList | Gradebook | Remarking | None = None
        self.live: Live | None = None
        self.room: Room | None = None
        self.overview = Overview(self.open_class)
        self._session = visitor.query.get("class")
        self._second = -1
        self.refresh()

    @property
    def tab_state(self) -> dict[str, str]:
        page = {Asking: "ask", ClassList: "list"}.get(type(self.page), "")
        kind = self.page.kind if isinstance(self.page, Asking) else ""
        chosen = self.room.session.id if self.room else ""
        return {"projecting": str(self.projecting), "class": chosen, "page": page, "kind": kind}

    def resume(self, state: Form) -> None:
        self.projecting = state.text("projecting") != "False"
        self._session = state.text("class")
        self._find_class()
        if state.text("page") == "list" and self.room and not self.projecting:
            self.open_class_list()
        elif state.text("page") == "ask" and self.room:
            self.page = Asking(self.room, self.back, state.choice("kind", Asking.kinds))

    def refresh(self) -> Hashable:
        now = int(self.log.now())
        if now != self._second or not (self.room and self.room.is_still_open()):
            self._second = now
            self._find_class()
        room = self.room
        poll = room.poll if room else None
        if not (room and poll):
            self.projecting |= self.live is not None  # it may still be on the projector
            self.live = None
            return now, room and room.head
        if not self.live or (self.live.room, self.live.poll) != (room, poll):
            self.live = Live(room, poll, self.visitor.language_for(room))
        return now, poll, self.live.on_screens, tuple(self.live.hands.items())

    def _find_class(self) -> None:
        rooms = {room.session.id: room for room in open_rooms(self.log)[::-1] if room.is_class}
        self.classes = {session: room.session.name for session, room in rooms.items()}
        if len(rooms) == 1:
            [self._session] = rooms
        room = rooms.get(self._session or "")
        if room is None:
            self.overview.follow(list(rooms.values()), self.log.now())
        if room and self.room and room.id == self.room.id:
            self.room.refresh()
        else:
            self.room = room
            self.page = None
            self.homework = Homework(room) if room else None

    @property
    def _class(self) -> Room:
        if self.room is None:
            raise StaleError
        return self.room

    def progress(self) -> Progress:
        return Progress(self._class)

    def whereabouts(self, progress: Progress) -> dict[str, int]:
        pages = Counter(self.page_name(student.notebook) for student in progress.students)
        names = (*self.destinations.pages.values(), "Another page", "Away")
        return {name: pages[name] for name in names if pages[name]}

    def page_name(self, notebook: str | None) -> str:
        return self.destinations.pages.get(notebook, "Another page") if notebook else "Away"

    def opened_for(self, occasion: str, progress: Progress) -> list[Student]:
        rows = checks.opened_for(self._class, occasion)
        return [student for student in progress.students if not rows.isdisjoint(student.rows)]

    def open_class(self, session: str) -> None:
        self._session = session
        start_hosting(self.visitor, session)
        self._find_class()

    def all_classes(self) -> None:
        self._session = None
        self._find_class()

    def back(self) -> None:
        self.page = None

    def open_asking(self) -> None:
        self.page = Asking(self._class, self.back)

    def open_class_list(self) -> None:
        self.page = ClassList(self.visitor, self._class, self.back)

    def open_gradebook(self) -> None:
        self.page = Gradebook(self.progress, self.back)

    def open_student(self, player: str) -> None:
        self.page = StudentPage(self._class, player, self.destinations, self.back)

    def open_question(self, question: str) -> None:
        self.page = Remarking(self._class, question, self.back)

    def ask_about(self, misconception: str) -> None:
        Asking(self._class, self.back).ask_about(misconception)

    def pause_screens(self, paused: bool) -> None:
        Seating(self._class).cover_screens("screens_paused", paused=paused)

    def send_class(self, form: Form) -> str:
        name = self.destinations.send(self._class, form.text("notebook"))
        return f"Everyone is on their way to “{name}”."

    def open_check(self, occasion: str, is_open: bool) -> None:
        checks.set_open(self._class, occasion, is_open)

    def reset_check(self, occasion: str) -> None:
        checks.reset(self._class, occasion)

    def project(self) -> None:
        """A tab keeps its own mode. A new one starts in this browser's latest."""
        self.projecting = not self.projecting
        if self.projecting and self.room:
            devices.remember(self.log, self.visitor.device, _PROJECTING, self.room.session.id)
        else:
            devices.forget(self.log, self.visitor.device, _PROJECTING)

    def download(self, what: str) -> Download:
        table = (marks.marks if what == "marks" else marks.answers)(self.progress())
        name = f"{self._class.session.name} {what} {date.fromtimestamp(self.log.now())}.csv"
        return Download(name, to_csv(*table))

    def delete_class(self, session: str) -> None:
        self.log.erase(session)
        self._find_class()
