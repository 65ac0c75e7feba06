"""One student, as their teacher sees them."""

from collections.abc import Callable

from sessions.classes import checks, homework, roster
from sessions.classes.answers import Answered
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
        self.room, self.member = room, Member(room, player)
        self.destinations, self.back, self.confirm = destinations, back, Confirm()
        self.only_missed, self.most = True, _AT_A_TIME

    @property
    def student(self) -> Student | None:
        return Progress(self.room).student(self.member.player)

    def answers(self, student: Student) -> list[Answered]:
        """Newest first."""
        newest_first = student.answers[::-1]
        return [a for a in newest_first if not self.only_missed or a.marking.right is False]

    def shown(self, answers: list[Answered]) -> PastAnswers:
        return PastAnswers(answers[: self.most], whose="They")

    @property
    def unclaimed(self) -> dict[str, str]:
        is_listed = self.room.log.personal.find("roster", self.room.session.id, self.member.player)
        return {} if is_listed else roster.unclaimed(self.room)

    def filter(self, only_missed: bool) -> None:
        self.only_missed, self.most = only_missed, _AT_A_TIME

    def show_more(self, _shown: int) -> None:
        self.most += _AT_A_TIME

    def identify(self, form: Form) -> str:
        roster.identify(self.member, roster.Entry(form.text("id"), form.text("name")))
        return "Saved."

    def claim(self, form: Form) -> None:
        roster.claim(self.member, form.choice("listed", self.unclaimed))

    def send_to(self, form: Form) -> str:
        name = self.destinations.send(self.room, form.text("notebook"), self.member.player)
        return f"{self.member.note or self.member.name} is on the way to “{name}”."

    def reset_check(self, occasion: str) -> None:
        checks.reset(self.room, occasion, [self.member.player])

    @property
    def has_handed_in(self) -> bool:
        return homework.has_handed_in(self.member)

    def take_homework_back(self) -> None:
        homework.take_back(self.member)

    def delete(self) -> None:
        Seating(self.room).erase(self.member.player)
        self.back()
