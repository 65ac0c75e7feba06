"""A class question on the projector. It shows no names."""

from engine.exercises.exercise import Marking
from sessions.classes import polls
from sessions.rooms import presence
from sessions.rooms.room import Poll, Room
from widgets.core.panel import Panel
from widgets.lessons.question import Question


class Live(Panel):
    template = "teaching/live.html"

    def __init__(self, room: Room, poll: Poll) -> None:
        self.room, self.poll = room, poll
        self.question = Question(
            polls.exercise_of(room, poll), 0, revealed=poll.stage == "revealed"
        )
        self.shows_reasons = False

    def markings(self, round_number: int) -> list[Marking]:
        return [each.marking for each in polls.answers_to(self.room, self.poll, round_number)]

    def bars(self, markings: list[Marking]) -> list[tuple[str, int, bool]]:
        return polls.spread(self.question.exercise, markings)

    @property
    def expected(self) -> int:
        """Those who are here, and any who answered and left."""
        here = {player for player, seen in presence.sightings(self.room).items() if seen.here}
        answered = {each.record.player for each in polls.answers_to(self.room, self.poll)}
        return len((here & set(self.room.members)) | answered)

    @property
    def reasons(self) -> list[tuple[str, str]]:
        """Each student's latest. Sorted, so that their order does not tell whose they are."""
        words = self.question.exercise.in_words
        latest = {
            each.record.player: (words(each.marking.given), reason)
            for number in range(1, self.poll.round + 1)
            for each in polls.answers_to(self.room, self.poll, number)
            if (reason := each.record.body.get("reason"))
        }
        return sorted(latest.values())

    def move_on(self, stage: str) -> None:
        polls.move_on(self.room, self.poll, stage)

    def toggle_reasons(self) -> None:
        self.shows_reasons = not self.shows_reasons

    def end(self) -> None:
        polls.end(self.room)
