"""One student, as their teacher sees them."""

from collections.abc import Callable

from sessions.classes import checks, homework, joining, left_work, roster
from sessions.classes.answers import Answered
from sessions.classes.learner import Learner
from sessions.classes.progress import Progress, Student
from sessions.rooms.members import Member
from sessions.rooms.room import Room
from sessions.rooms.seating import Seating
from widgets.core.confirm import Confirm
from widgets.core.panel import Form, Panel
from widgets.lessons.past_answers import PastAnswers
from widgets.teaching.destinations import Destinations

_AT_A_TIME = 12


class StudentPage(Panel):
    template = "teaching/student.html"

    def __init__(
        self, room: Room, player: str, destinations: Destinations, back: Callable[[], None]
    ) -> None:
        self.room, self._row = room, player
        self._chosen: str | None = None
        self.destinations = destinations
        self.back = back
        self.confirm = Confirm()
        self.only_missed, self.most = True, _AT_A_TIME

    @property
    def student(self) -> Student | None:
        return Progress(self.room).student(self._row)

    @property
    def member(self) -> Member:
        return joining.first_row(Member(self.room, self._row))

    @property
    def rows(self) -> list[Member]:
        rows = joining.rows_of(self.room.log, self.room.session.id, self.member.player)
        return [Member(self.room, row) for row in rows]

    def answers(self, student: Student) -> list[Answered]:
        """Newest first."""
        return [each for each in student.answers[::-1] if each.is_a_miss or not self.only_missed]

    def shown(self, answers: list[Answered]) -> PastAnswers:
        return PastAnswers(answers[: self.most], whose="They")

    def others(self) -> dict[str, str]:
        """The students who might be this one. Any who used the same browser come first."""
        own = [row.player for row in self.rows]
        likely = joining.shared_a_browser(self.room, own)
        others = [each for each in Progress(self.room).everyone if each.player not in own]
        labels = {}
        for each in sorted(others, key=lambda each: likely.isdisjoint(each.rows)):
            hint = "" if likely.isdisjoint(each.rows) else "used the same browser"
            parts = (each.note, each.school_id, each.name, hint)
            labels[each.player] = " · ".join(filter(None, parts))
        return labels

    @property
    def to_join(self) -> Student | None:
        """Who was chosen, until the teacher confirms it."""
        return Progress(self.room).student(self._chosen) if self._chosen else None

    def answers_under(self, row: Member, student: Student) -> int:
        return sum(each.record.player == row.player for each in student.answers)

    def filter(self, only_missed: bool) -> None:
        self.only_missed, self.most = only_missed, _AT_A_TIME

    def show_more(self, _shown: int) -> None:
        self.most += _AT_A_TIME

    def identify(self, form: Form) -> str:
        roster.identify(self.member, roster.Entry(form.text("id"), form.text("name")))
        return "Saved."

    def choose_other(self, form: Form) -> None:
        if not form.text("other"):
            raise ValueError("Choose a student first.")
        self._chosen = form.choice("other", self.others())

    def cancel_joining(self) -> None:
        self._chosen = None

    def join(self, other: str) -> str:
        joining.join(self.room, self._row, other)
        self._chosen = None
        return "Joined. To undo it, detach a row."

    def detach(self, row: str) -> None:
        """The page stays with the student who is left."""
        self._row = next((each.player for each in self.rows if each.player != row), row)
        joining.detach(self.room, row)

    def send_to(self, form: Form) -> str:
        rows = [row.player for row in self.rows]
        name = self.destinations.send(self.room, form.text("notebook"), rows)
        return f"{self.member.note or self.member.name} is on the way to “{name}”."

    def reset_check(self, occasion: str) -> None:
        checks.reset(self.room, occasion, [row.player for row in self.rows])

    @property
    def has_handed_in(self) -> bool:
        return any(map(homework.has_handed_in, self.rows))

    def take_homework_back(self) -> None:
        for row in self.rows:
            homework.take_back(row)

    @property
    def _learner(self) -> Learner:
        return Learner(self.room.log, self.room.session.id, self._row)

    @property
    def has_brought_work(self) -> bool:
        return left_work.has_brought_work(self._learner)

    def give_work_back(self) -> None:
        left_work.give_back(self._learner)

    def delete(self, *rows: str) -> None:
        """Just the rows that the question named, in case another tab has joined more."""
        for row in rows:
            Seating(self.room).erase(row)
        self.back()
