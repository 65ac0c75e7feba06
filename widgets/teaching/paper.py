"""What a teacher prints: the ranking chart, score and tally sheets, and worksheets with keys."""

from random import Random

from engine import frequencies
from engine.exercises import generate
from engine.exercises.exercise import Exercise
from engine.exercises.mastery import drills_of
from engine.languages import N_, _
from widgets.core.panel import Form, Panel
from widgets.games.ladder import rungs

TOPICS = {
    N_("Meet the hands"): ("name", "build", "order"),
    N_("Who wins?"): ("categories", "ranks", "kickers", "ties"),
    N_("Jokers are wild"): ("jokers",),
    N_("Claims"): ("truth", "higher", "proof"),
    N_("Should I call?"): ("odds",),
}
QUESTIONS = 8


class Chart(Panel):
    template = "teaching/chart.html"

    def __init__(self) -> None:
        self.rungs, self.counts = rungs(jokers=2), frequencies()


class ScoreSheet(Panel):
    template = "teaching/scores.html"


class TallySheet(Panel):
    template = "teaching/tally_sheet.html"

    def __init__(self) -> None:
        self.rungs = rungs(jokers=0)[::-1]


class Worksheet(Panel):
    template = "teaching/worksheet.html"

    def __init__(self) -> None:
        self.topics = {topic: _(topic) for topic in TOPICS}
        self.topic = next(iter(TOPICS))
        self.harder = False
        self.number = 1

    def configure(self, form: Form) -> None:
        self.topic, self.number = form.choice("topic", TOPICS), form.whole("number", _("The sheet"))
        self.harder = form.choice("track", ("easier", "harder")) == "harder"

    def exercises(self) -> list[Exercise]:
        """The same sheet number gives the same questions, so a lost key can be printed again."""
        drills = drills_of(TOPICS[self.topic], self.harder)
        Random(self.number).shuffle(drills)
        return [
            generate(drills[place % len(drills)], f"sheet {self.number} {place}")
            for place in range(QUESTIONS)
        ]
