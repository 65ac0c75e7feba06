"""Levels of the course, one at a time: what is new, a game, then a short step of questions."""

from collections.abc import Hashable, Sequence
from random import Random

from engine.exercises.exercise import MISCONCEPTIONS, Misconception
from engine.exercises.levels import LEVELS, MOST_IN_A_STEP, Level, Marked, step_to_come, within
from engine.languages import N_
from sessions.classes import course
from sessions.tables.autopilot import SlowWork
from sessions.tables.table import Table
from widgets.core.panel import Form
from widgets.core.visitor import Visitor
from widgets.games.ladder import RUNGS
from widgets.lessons.course import STOPS, Stop
from widgets.lessons.learning import LearnerPanel
from widgets.lessons.level_game import LevelGame
from widgets.lessons.own_levels import own_levels
from widgets.lessons.question import Question


def _numbered(number: int, visitor: Visitor) -> Level:
    if number in LEVELS:
        return LEVELS[number]
    own = own_levels(visitor, patiently=True)  # or a slow notebook's number would go to the next
    if number not in own:
        raise ValueError(
            f"The course has levels 1 to {len(LEVELS) + len(own)}, not {number!r}. To add one, "
            "save a notebook in the lessons folder with widgets.level(title, rules) in it."
        )
    return own[number].level


class Levels(LearnerPanel):
    template = "lessons/levels.html"
    rungs = RUNGS
    most_in_a_step = MOST_IN_A_STEP

    def __init__(self, visitor: Visitor, levels: Sequence[int | Level]) -> None:
        """``levels`` are numbers from the course, or a level of a teacher's own."""
        chosen = [
            each if isinstance(each, Level) else _numbered(each, visitor)
            for each in levels or LEVELS
        ]
        self.levels = {level.number: level for level in chosen}
        self._asked_for = {
            level.number: number
            for number, level in zip(levels or LEVELS, chosen, strict=True)
            if isinstance(number, int)
        }
        own = [
            Stop(each.title, visitor.notebook, each) for each in self.levels.values() if each.is_own
        ]
        self.stops = [stop for stop in STOPS if stop.level] + own
        self.level, self._rng = chosen[0], Random()
        self.game: LevelGame | None = None
        self.question: Question | None = None
        super().__init__(visitor)
        under_way = [each for each in chosen if course.game_under_way(self.learner, each)]
        to_do = [each for each in chosen if each.number not in self.done]
        named = [each for each in chosen if str(each.number) == visitor.query.get("level")]
        self.was_linked_to = bool(named)
        self.choose([*named, *under_way, *to_do, chosen[-1]][0].number)

    @property
    def value(self) -> list[int] | bool:
        """The numbers of the levels that are done. For one that was given whole, whether it is."""
        if not self._asked_for:
            return self.level.number in self.done
        numbers = {number: number for number in LEVELS} | self._asked_for
        return sorted(numbers[each] for each in self.done if each in numbers)

    @property
    def caption(self) -> str:
        if self.level.is_own:
            return self.level.title
        return f"level {self.level.number}, {self.level.title.lower()}"

    @property
    def tab_state(self) -> dict[str, str]:
        return {"level": str(self.level.number)}

    def resume(self, state: Form) -> None:
        self.choose(int(state.choice("level", [str(each) for each in self.levels])))

    def read_records(self) -> None:
        self.done = course.levels_done(self.learner)
        table = course.game_under_way(self.learner, self.level)
        if table != (self.game and self.game.table.id):
            self.game = self.question = None
            if table:
                table_now = Table(self.learner.log, table)
                self.game = LevelGame(table_now, self.learner, self.level, self.go_on)
                if self._marked("step"):
                    self._ask()

    def refresh(self) -> Hashable:
        return super().refresh(), self.game and self.game.refresh()

    def due_work(self) -> SlowWork | None:
        return self.game.due_work() if self.game else None

    def choose(self, number: int) -> None:
        self.level = self.levels[number]
        self.read_records()

    def play(self, number: int) -> None:
        course.start_game(self.learner, self.levels[number], self._rng)
        self.choose(number)

    @property
    def following(self) -> Stop:
        """The next of this page's own levels, or else the course's next stop."""
        place = [stop.level for stop in self.stops].index(self.level)
        after = next(iter(self.stops[place + 1 :]), None)
        if after and after.level and after.level.is_own:
            return after
        if self.level.is_own:
            return Stop(N_("The course map"), "lessons/course")
        return STOPS[[stop.level for stop in STOPS].index(self.level) + 1]

    def _marked(self, part: str) -> list[Marked]:
        """The answers given during the game (``turn``), or in the questions after it (``step``)."""
        answers = course.answers_at(self.learner, self.game.table, part) if self.game else []
        return [Marked(*(each.body[field] for field in Marked._fields)) for each in answers]

    def to_come(self) -> list[str]:
        mastery = self.learner.mastery()
        return step_to_come(self.level, mastery, self._marked("turn"), self._marked("step"))

    @property
    def answered(self) -> int:
        return len(self._marked("step"))

    @property
    def misconceptions_shown(self) -> list[Misconception]:
        """In the game that has just been played."""
        names = dict.fromkeys(each.misconception for each in self._marked("turn"))
        return [MISCONCEPTIONS[name] for name in names if name]

    def go_on(self) -> None:
        self._ask()
        if self.question is None:
            course.finish(self.learner, self.level)

    def _ask(self) -> None:
        self.question = None
        if self.game and (drills := self.to_come()):
            asked, number = within(drills[0], self.level.rules.top, self._rng), self.answered
            key = course.answer_key(self.game.table, "step", number)
            self.question = Question(
                asked.exercise(), number, lambda marking: self.learner.answer(asked, marking, key)
            )
