"""What lies over a student's page: a pause, a question for the class, or one about who they are."""

from collections.abc import Hashable

from engine.exercises.exercise import Marking
from sessions.classes import polls
from sessions.classes.learner import LIVE
from sessions.classes.rulings import Rulings
from sessions.rooms.room import Poll, Room
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.lessons.arrival import Arrival
from widgets.lessons.question import Question


class Cover(Panel):
    template = "lessons/cover.html"
    reason_length = polls.REASON_LENGTH

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.poll: Poll | None = None
        self.is_the_teachers = False
        self._state: Hashable = None
        self._changing = False
        self.arrival = Arrival(visitor)

    @property
    def _room(self) -> Room | None:
        member = self.visitor.member()
        is_covered = member and member.room.covers_screens and member.player in member.room.members
        return member.room if member and is_covered else None

    def refresh(self) -> Hashable:
        """None while the page is not covered."""
        room = self._room
        self.is_the_teachers = room is not None
        poll = room.poll if room else None
        if room is None or poll is None:
            self.poll = self._state = None
            return "paused" if room else self.arrival.refresh()
        self.learner = learner = self.visitor.learner()
        rounds = learner.notes(f"{LIVE}{poll.number}/*")
        mine = [each for each in rounds if poll.stage != "open" or each.key == polls.key_of(poll)]
        self._changing &= poll == self.poll
        rulings = Rulings(learner.log, learner.session)
        self.answered = rulings.read(mine[-1]) if mine and not self._changing else None
        state = poll.number, poll.round, poll.stage, self.answered and self.answered.record.at
        if self._state != state:
            self.poll, self._state = poll, state
            self.question = Question(
                polls.exercise_of(room, poll),
                poll.round,
                self._answer if poll.stage == "open" else None,
                self.answered.marking if self.answered else None,
                revealed=poll.stage == "revealed",
            )
        return state

    def _answer(self, marking: Marking) -> None:
        if (room := self._room) and self.poll:
            polls.answer(room, self.learner, self.poll, marking)
        self._changing, self._state = False, None  # so that it is drawn afresh, unrevealed

    def change(self) -> None:
        self._changing = True

    def give_reason(self, form: Form) -> None:
        if self.poll:
            polls.give_reason(self.learner, self.poll, form.text("reason"))
