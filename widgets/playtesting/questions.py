"""Editing the questionnaire."""

from playtests.design import Design
from playtests.feedback import KINDS, USUAL_QUESTIONS, WORDING_LENGTH, Question
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor


class Questions(Panel):
    template = "playtesting/questions.html"
    kinds, limit = KINDS, WORDING_LENGTH

    def __init__(self, visitor: Visitor) -> None:
        self.design = Design(visitor.log)

    def save(self, form: Form) -> str:
        questions = []
        for place, old in enumerate((*self.design.questions, None)):
            if wording := form.text(f"wording{place}"):
                topic = old.topic if old else wording[:80]
                questions.append(Question(topic, form.choice(f"kind{place}", KINDS), wording))
        self.design.ask(questions)
        return "Saved."

    def restore(self) -> None:
        self.design.ask(USUAL_QUESTIONS)
