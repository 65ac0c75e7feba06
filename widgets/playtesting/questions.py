"""Editing the questionnaire. An edited question is a new one, unless the designer says not."""

from collections.abc import Hashable, Sequence

from playtests import feedback, topics
from playtests.design import Design, checked_questions
from playtests.feedback import KINDS, USUAL_QUESTIONS, WORDING_LENGTH, Question
from sessions.store.settings import REVISIONS
from widgets.core.confirm import Confirm
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor

MEANINGS = {"new": "No, it is a new question", "same": "Yes, only the wording changed"}


class Questions(Panel):
    template = "playtesting/questions.html"
    kinds = KINDS
    limit = WORDING_LENGTH
    meanings = MEANINGS
    topics = topics.KIND_OF

    def __init__(self, visitor: Visitor) -> None:
        self.log, self.design = visitor.log, Design(visitor.log)
        self._seen, self.confirm = self.design.questions, Confirm()
        self.edition, self.changed_elsewhere = self.design.head, False
        self.draft: list[Question] = []
        self.reworded: dict[int, Question] = {}
        """By place in the draft, the question that was there before."""

    def refresh(self) -> Hashable:
        self.design.refresh()
        if self._seen != self.design.questions:
            self._start_afresh(changed_elsewhere=True)
        return self.edition, self.log.settings.get(REVISIONS)

    def _start_afresh(self, changed_elsewhere: bool) -> None:
        self._seen, self.changed_elsewhere = self.design.questions, changed_elsewhere
        self.edition = self.design.head
        self.cancel()

    def _ask(self, questions: Sequence[Question]) -> None:
        self.design.ask(questions)
        self._start_afresh(changed_elsewhere=False)

    def save(self, edition: int, form: Form) -> str | None:
        draft: list[Question] = []
        reworded = {}
        for place, old in enumerate((*self.design.questions, None)):
            if not (wording := form.text(f"wording{place}")):
                continue
            question = feedback.new_question(form.choice(f"kind{place}", KINDS), wording)
            if old and old.kind == question.kind and old.topic != question.topic:
                if topics.letters(old.wording) == topics.letters(wording):
                    question = question._replace(topic=old.topic)
                else:
                    reworded[len(draft)] = old
            draft.append(question)
        self.draft, self.reworded = checked_questions(draft), reworded
        return None if reworded else self.settle(Form({}))

    def settle(self, form: Form) -> str:
        for place, old in self.reworded.items():
            if form.text(f"meaning{place}") not in MEANINGS:
                raise ValueError("Say for each question whether it still means the same.")
            keeps = form.text(f"meaning{place}") == "same"
            new = feedback.new_question(old.kind, self.draft[place].wording)
            self.draft[place] = new._replace(topic=old.topic) if keeps else new
        self._ask(self.draft)
        return "Saved."

    def cancel(self) -> None:
        self.draft, self.reworded = [], {}

    def restore(self) -> None:
        self._ask(USUAL_QUESTIONS)

    def pooled(self) -> list[Question]:
        """Wordings that count as one of the kit's topics without plainly asking about it."""
        asked = dict.fromkeys((*self.design.questions, *feedback.questions_answered(self.log)))
        return [
            q for q in asked if q.topic in topics.KIND_OF and topics.topic_of(q.wording) != q.topic
        ]

    def count_apart(self, question: Question) -> str:
        own = feedback.new_question(question.kind, question.wording)
        with self.log.transaction():
            feedback.set_topic(self.log, question, own.topic)
            if question in self.design.questions:
                self._ask([own if q == question else q for q in self.design.questions])
        return f"It no longer counts as {question.topic}."
