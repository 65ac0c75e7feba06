"""Choosing or writing a question for the whole class."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from engine import parse_cards
from engine.exercises import DRILLS, OWN, VOTE, Asked
from engine.exercises.exercise import MISCONCEPTIONS, SKILLS
from engine.exercises.levels import LEVELS, within
from engine.exercises.mastery import drills_of
from engine.exercises.numbers import read_number
from engine.exercises.own import declared
from engine.exercises.typed import read_any_claim, require_one_reading
from engine.languages import ENGLISH
from sessions.classes import polls
from sessions.classes.answers import question_id
from sessions.classes.progress import Progress
from sessions.rooms.room import Room
from widgets.core.panel import Form, Panel

KINDS = {"claim": "A claim", "skill": "A skill", "misconception": "A mistake", "own": "My own"}
_MISCONCEPTIONS = {name: each.title for name, each in MISCONCEPTIONS.items()}
_REACHES = {"": "All of them"} | {str(n): f"Up to level {n}" for n in range(1, 5)}
MOST_KEPT = 200
_KEPT = "own questions"


class Asking(Panel):
    template = "teaching/asking.html"
    kinds = KINDS
    skills = SKILLS
    misconceptions = _MISCONCEPTIONS
    reaches = _REACHES

    def __init__(self, room: Room, back: Callable[[], None], kind: str = "claim") -> None:
        self.room = room
        self.back = back
        self.kind = kind
        self.wants_reasons = False
        self._rng = Random()

    @property
    def kept(self) -> dict[str, dict[str, Any]]:
        """The teacher's questions outlast a class, so that the next one can be asked them too."""
        return {question_id(each): each for each in self.room.log.settings.get(_KEPT, [])}

    def choose(self, kind: str) -> None:
        self.kind = kind

    def set_reasons(self, form: Form) -> None:
        self.wants_reasons = form.flag("reasons")

    def _ask(self, asked: Asked) -> None:
        polls.ask(self.room, asked, self.wants_reasons)
        self.back()

    def ask_claim(self, form: Form) -> None:
        about: dict[str, object] = {"true": self._rng.random() < 0.5}
        if form.text("claim"):
            about = {"claim": str(read_any_claim(form.text("claim")[:200]))}
        self._ask(Asked(VOTE, self._rng.getrandbits(48), about))

    def ask_skill(self, form: Form) -> None:
        skill, reach = form.choice("skill", SKILLS), form.choice("reach", self.reaches)
        top = LEVELS[int(reach or max(LEVELS))].rules.top
        drills = drills_of([skill], harder=False)
        for drill in self._rng.sample(drills, len(drills)):
            if (asked := within(drill, top, self._rng)).exercise().highest <= top:
                return self._ask(asked)
        raise ValueError(f"“{SKILLS[skill]}” needs hands from a later level.")

    def ask_misconception(self, form: Form) -> None:
        self.ask_about(form.choice("misconception", MISCONCEPTIONS))

    def ask_about(self, misconception: str) -> None:
        """The latest question on which it showed, or else a fresh one that is aimed at it."""
        seen = {each.misconception: each.asked for each in Progress(self.room).misconceptions()}
        aimed = [drill for drill in DRILLS.values() if drill.aim == misconception]
        plainest = min(aimed, key=lambda drill: (drill.harder, drill.skill == "order"))
        self._ask(seen[misconception] or Asked(plainest.name, self._rng.getrandbits(48)))

    def ask_own(self, form: Form) -> None:
        question = _written(form)
        if question["form"] == "words" and self.room.language not in (None, ENGLISH.code):
            for answer in question["right"]:
                require_one_reading(answer)
        others = [each for key, each in self.kept.items() if key != question_id(question)]
        self.room.log.settings.put(_KEPT, [question, *others][:MOST_KEPT])
        self._ask(Asked(OWN, 0, question))

    def ask_kept(self, key: str) -> None:
        self._ask(Asked(OWN, 0, self.kept[key]))

    def forget(self, key: str) -> None:
        self.room.log.settings.put(_KEPT, [each for k, each in self.kept.items() if k != key])


def _written(form: Form) -> dict[str, Any]:
    lines = [line.strip() for line in form.text("choices").splitlines() if line.strip()]
    typed, cards = form.text("answer"), form.text("cards")
    parts: dict[str, Any] = {"why": form.text("why"), "cards": cards}
    if lines:
        parts["choices"] = [line.strip("* ") for line in lines]
        right = [line.strip("* ") for line in lines if "*" in (line[0], line[-1])]
        if len(right) > 1:
            parts["answer"] = right
        else:
            parts["answer"] = right[0] if right else typed or None
    elif typed:
        parts["answer"] = [each.strip() for each in typed.split(";") if each.strip()]
        with suppress(ValueError):
            if cards and parse_cards(typed):
                parts |= {"pick": cards, "answer": typed}
        parts["within"] = read_number(form.text("within") or "0")
    return declared(form.text("prompt"), **parts)
