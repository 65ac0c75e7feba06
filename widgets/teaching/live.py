"""A class question on the projector. It shows no names."""

from engine.exercises.exercise import Answer, Marking
from engine.languages import Language, _, speaking
from sessions.classes import polls
from sessions.rooms import presence
from sessions.rooms.members import MOST_MEMBERS
from sessions.rooms.room import Poll, Room
from sessions.text import TITLE_LENGTH, tidy
from widgets.core.panel import Form, Panel
from widgets.lessons.question import Question


def hands_up(form: Form, field: str) -> int:
    count = form.whole(field, _("A count of hands")) if form.text(field) else 0
    if not 0 <= count <= MOST_MEMBERS:
        raise ValueError(_("A count of hands is from 0 to %(most)s.", most=MOST_MEMBERS))
    return count


class Live(Panel):
    template = "teaching/live.html"

    def __init__(self, room: Room, poll: Poll, language: Language) -> None:
        """The class reads the question and its answers in ``language``."""
        self.room = room
        self.poll = poll
        self.language = language
        with speaking(language):
            exercise = polls.exercise_of(room, poll)
        self.question = Question(exercise, 0, revealed=poll.stage == "revealed")
        self.shows_reasons = False

    def markings(self, round_number: int) -> list[Marking]:
        """From screens, and one for each hand that was counted."""
        exercise = self.question.exercise
        markings = [each.marking for each in polls.answers_to(self.room, self.poll, round_number)]
        for given, count in polls.hands_shown(self.room, self.poll, round_number):
            markings += [Marking(given, exercise.is_right(given), None)] * count
        return markings

    @property
    def hands(self) -> dict[Answer | str, int]:
        return dict(polls.hands_shown(self.room, self.poll, self.poll.round))

    @property
    def to_count(self) -> dict[Answer, str]:
        """What hands can go up for. Cards to pick or order have too many answers to list."""
        exercise = self.question.exercise
        if exercise.options:
            return {(place,): text for place, text in enumerate(exercise.options)}
        if isinstance(exercise.solution, tuple) and self.poll.stage == "revealed":
            return {exercise.solution: "Had this answer", (): "Had another"}
        return {}

    def count_hands(self, form: Form) -> None:
        counts: dict[Answer | str, int] = {}
        for place, given in enumerate(self.to_count):
            counts[given] = hands_up(form, f"hands {place}")
        if self.question.exercise.form in ("number", "words"):
            typed = tidy(form.text("typed"), "The answer", TITLE_LENGTH, required=True)
            self.question.exercise.mark(typed)  # refuses what it would refuse of a student
            counts[typed] = hands_up(form, "hands")
        polls.count_hands(self.room, self.poll, counts)

    def bars(self, markings: list[Marking]) -> list[tuple[str, int, bool]]:
        return polls.spread(self.question.exercise, markings)

    @property
    def on_screens(self) -> int:
        return len(polls.answers_to(self.room, self.poll))

    @property
    def expected(self) -> int:
        """Those who are here, and any who answered and left. With none, it is a show of hands."""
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
