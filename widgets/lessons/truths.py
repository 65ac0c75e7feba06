"""How often the claims made in a class's own games were true."""

from collections.abc import Hashable
from typing import NamedTuple

from engine import Category, liars
from sessions.classes.decisions import Truthfulness
from widgets.lessons.learning import LearnerPanel

_REFRESH_SECONDS = 5


class Row(NamedTuple):
    category: Category
    claims: int
    true: int
    fresh: float


class Truths(LearnerPanel):
    template = "lessons/truths.html"
    ticking = True
    _session = ""

    def read_records(self) -> None:
        """Claims are in the tables' events, which ``rows`` reads."""

    def refresh(self) -> Hashable:
        changes, self.class_ = super().refresh(), self.visitor.class_in_view()
        if self._session != (session := self.class_ or self.learner.session):
            self._session, self._truthfulness = session, Truthfulness(self.learner.log, session)
        return changes, session, self.learner.log.now() // _REFRESH_SECONDS

    def rows(self) -> list[Row]:
        counts = self._truthfulness.counts()
        return [
            Row(category, made, counts[category, True], float(liars.chance(liars.Claim(category))))
            for category in reversed(Category)
            if (made := counts[category, True] + counts[category, False])
        ]
