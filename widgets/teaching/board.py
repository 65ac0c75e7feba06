"""The teacher's live view of a class."""

from collections import Counter
from collections.abc import Hashable
from pathlib import Path

from engine.exercises.check import CHECK
from engine.exercises.exercise import MISCONCEPTIONS, SKILLS
from playtests.exchange.spreadsheet import to_csv
from sessions.classes.progress import Progress, SeenMisconception
from sessions.people import devices
from sessions.rooms.room import Room, open_rooms
from sessions.rooms.seating import Seating
from widgets.core.bookmarks import start_hosting
from widgets.core.confirm import Confirm
from widgets.core.pages import LESSONS
from widgets.core.panel import Download, Form, Panel
from widgets.core.visitor import HOSTING, Visitor
from widgets.lessons.question import Question
from widgets.site.homework import Homework

_PROJECTING = "projecting"


def _destinations(notebooks: Path | None) -> dict[str, str]:
    """The course, any lesson that the teacher has added beside it, and the games."""
    added = sorted(path.stem for path in notebooks.glob("lessons/*.ipynb")) if notebooks else []
    own = {f"lessons/{name}": name for name in added if f"lessons/{name}" not in LESSONS}
    return LESSONS | own | {"play/liars": "Play against bots", "play/room": "The room’s tables"}


class Board(Panel):
    template = "teaching/board.html"
    ticking = True
    skills, misconceptions, check_length = SKILLS, MISCONCEPTIONS, len(CHECK)

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.log = visitor, visitor.log
        self.destinations, self.confirm = _destinations(visitor.notebooks), Confirm()
        self.projecting = devices.recall(self.log, visitor.device, _PROJECTING) is not None
        self.example: tuple[SeenMisconception, Question] | None = None
        self.opened: str | None = None
        hosting = devices.recall(self.log, visitor.device, HOSTING)
        self._session = hosting.session if hosting else None
        self._second = -1
        self._homework: Homework | None = None
        self.refresh()

    @property
    def tab_state(self) -> dict[str, str]:
        return {"projecting": str(self.projecting)}

    def resume(self, state: Form) -> None:
        self.projecting = state.text("projecting") != "False"

    def refresh(self) -> Hashable:
        now = int(self.log.now())
        if now != self._second:
            self._second = now
            self._find_class()
        return now

    def _find_class(self) -> None:
        rooms = {room.session.id: room for room in open_rooms(self.log)[::-1] if room.is_class}
        self.classes = {session: room.session.name for session, room in rooms.items()}
        self.room = rooms.get(self._session or "") or next(iter(rooms.values()), None)

    def homework(self, room: Room) -> Homework:
        if self._homework is None or self._homework.room.id != room.id:
            self._homework = Homework(room)
        return self._homework

    def progress(self, room: Room) -> Progress:
        room.refresh()
        return Progress(room)

    def whereabouts(self, progress: Progress) -> dict[str, int]:
        pages = Counter(self.page_name(student.notebook) for student in progress.students)
        names = (*self.destinations.values(), "Another page", "Away")
        return {name: pages[name] for name in names if pages[name]}

    def page_name(self, notebook: str | None) -> str:
        return self.destinations.get(notebook, "Another page") if notebook else "Away"

    def choose_class(self, form: Form) -> None:
        self._session, self.example = form.choice("class", self.classes), None
        start_hosting(self.visitor, self._session)
        self._find_class()

    def send_class(self, form: Form) -> str | None:
        notebook = form.choice("notebook", self.destinations)
        if self.room:
            self.room.record("sent", notebook=notebook)
        return f"Everyone is on their way to “{self.destinations[notebook]}”."

    def project(self) -> None:
        """A tab keeps its own mode. A new one starts in this browser's latest."""
        self.projecting = not self.projecting
        if self.projecting and self.room:
            devices.remember(self.log, self.visitor.device, _PROJECTING, self.room.session.id)
        else:
            devices.forget(self.log, self.visitor.device, _PROJECTING)

    def show_example(self, misconception: str | None) -> None:
        all_seen = Progress(self.room).seen_misconceptions() if self.room else []
        seen = next((each for each in all_seen if each.misconception == misconception), None)
        self.example = seen and (
            seen,
            Question(seen.asked.exercise(), 0, lambda *_: None),
        )

    def open_student(self, player: str) -> None:
        self.opened = None if self.opened == player else player

    def download(self) -> Download | None:
        if self.room is None:
            return None
        return Download("class-results.csv", to_csv(*Progress(self.room).marks()))

    def delete_student(self, player: str) -> None:
        if self.room:
            Seating(self.room).erase(player)

    def delete_class(self, session: str) -> None:
        self.log.erase(session)
        self._find_class()
