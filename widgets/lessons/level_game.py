"""A level's game: Liar's Poker with a word of help, and a question at natural moments."""

from collections.abc import Callable
from random import Random
from typing import cast

from engine import evaluate, liars
from engine.exercises import DRILLS, Asked
from engine.exercises.in_play import Facts, proof_question, question_for
from engine.exercises.levels import Level
from engine.hands.wording import headline, in_words
from engine.languages import _
from sessions.classes import course
from sessions.classes.learner import Learner
from sessions.tables.table import Table
from widgets.games.liars import LiarsPanel
from widgets.lessons.question import Question

MOST_IN_A_ROUND = 2


class LevelGame(LiarsPanel):
    template = "lessons/level_game.html"

    def __init__(
        self, table: Table, learner: Learner, level: Level, go_on: Callable[[], None]
    ) -> None:
        self.learner = learner
        self.level = level
        self.go_on = go_on
        self._question: Question | None = None
        self._moment: tuple[int, bool] | None = None
        super().__init__(table, table.people)  # it may have been begun before joining a class

    @property
    def question(self) -> Question | None:
        if self._moment != (moment := (self.table.turn, self.shows_call)):
            self._moment, self._question = moment, self._ask()
        return self._question

    def back_to_game(self) -> None:
        self._question = None

    @property
    def proving(self) -> bool:
        """The table must not show the proof that it is asking for."""
        return self.shows_call and self.question is not None and self.question.given is None

    def _ask(self) -> Question | None:
        number = 2 * self.table.turn + (not self.shows_call)
        key = course.answer_key(self.table, "turn", number)
        natural = self._natural_question()
        if natural is None or self.learner.note(key):
            return None
        drill, facts = natural
        if not self._worth_asking(drill):
            return None
        asked, round_number = Asked(drill, number, facts), self.deal.state.round
        exercise = asked.exercise()
        if exercise.highest > self.level.rules.top:
            return None
        return Question(
            exercise,
            number,
            lambda marking: self.learner.answer(asked, marking, key, round=round_number),
        )

    def _natural_question(self) -> tuple[str, Facts] | None:
        view = self.view
        if self.shows_call:
            call, before = view.calls[-1], cast(liars.State, self.deal.states()[-2])
            return proof_question(call.claim, before.hand) if call.claimant == self.seat else None
        if not self.my_turn or (self.level.number == 1 and not view.calls):
            return None  # the very first round is for the bluff alone
        return question_for(view, Random(f"{self.table.id} {self.table.turn}"))

    def _worth_asking(self, drill: str) -> bool:
        """Those who know are left to play."""
        mastery, skill = self.learner.mastery(), DRILLS[drill].skill
        answers = course.answers_at(self.learner, self.table, "turn")
        asked = [each.body for each in answers if each.body["round"] == self.deal.state.round]
        if any(DRILLS[each["drill"]].skill == skill for each in asked):
            return False
        if mastery.owed[drill]:
            return len(asked) < MOST_IN_A_ROUND
        return not asked and skill != "name" and mastery.wants(drill)

    @property
    def tip(self) -> str | None:
        view = self.view
        if not self.my_turn or self.shows_call or self.coaching:
            return None
        if self.level.number == 1:
            return _first_tips(view)
        raises = view.true_raises() if view.phase == "claim" and view.claim else []
        if self.level.number == 5 and raises and all(each.names_kickers for each in raises):
            return _("No need to lie. A kicker is enough: %(claim)s.", claim=in_words(raises[0]))
        return None


def _first_tips(view: liars.View) -> str | None:
    if view.phase == "claim" and not (view.calls or view.turns):
        held = headline(evaluate(view.hand))
        return _(
            "You hold only %(hand)s, and nobody else knows. Bluff: tap Pair, then any rank.",
            hand=held,
        )
    if view.phase == "draw":
        return _("Keep cards that match, or your highest. Swap the rest, and hope for a pair.")
    if view.phase == "claim" and not view.true_raises():
        if (value := evaluate(view.hand)).category > view.rules.top:
            return _(
                "You hold %(hand)s, but that is for a later level. So bluff a pair.",
                hand=headline(value),
            )
        return _("Nothing true is higher, so you have to bluff.")
    if view.phase == "claim":
        return _("A claim is true if your cards contain it: “high card with a 2” needs only a 2.")
    if view.phase == "respond" and view.memories and len(view.calls) < 2:
        return _(
            "The bot believed you! So it took your cards, could swap some, and must claim more."
        )
    return None
