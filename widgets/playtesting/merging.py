"""Making two playtests one."""

from playtests.importing.options import Options
from playtests.importing.planning.plan import Question
from sessions.session import Session, playtests_in
from widgets.core.panel import Form, Panel

_MOST_OFFERED = 200


class Merging(Panel):
    template = "playtesting/merging.html"

    def __init__(self, session: Session) -> None:
        self.session = session
        self.drop()

    def others(self) -> dict[str, str]:
        """Nearest in date first."""
        day, others = self.session.day, playtests_in(self.session.log)[::-1]
        others.sort(key=lambda each: abs((each.day - day).days) if day and each.day else 0)
        return {
            each.id: f"{each.title} ({each.source})"
            for each in others[:_MOST_OFFERED]
            if each.id != self.session.id
        }

    def drop(self) -> None:
        self.other = ""
        self.questions: list[Question] = []
        self._answers: dict[str, bool] = {}

    def merge(self, form: Form) -> str | None:
        self.drop()
        self.other = form.choice("other", self.others())
        return self._try()

    def answer(self, key: str, yes: bool) -> str | None:
        self._answers[key] = yes
        return self._try()

    def _try(self) -> str | None:
        from playtests.importing.merging import merge_playtests  # it loads pandas

        options = Options(answers=self._answers)
        plan = merge_playtests(self.session.log, self.other, self.session.id, options)
        if plan.unanswered:
            self.questions = plan.unanswered
            return None
        self.drop()
        return "Merged. You can take it back under In and out."
