"""A player's private feedback, on their own phone or on a device that is passed round."""

from playtests import feedback
from playtests.design import Design
from sessions.people import invitations
from sessions.session import Session
from widgets.core.bookmarks import current_playtest
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor


class Questionnaire(Panel):
    template = "playtesting/questionnaire.html"
    actions, ratings = feedback.ACTIONS, feedback.RATINGS

    def __init__(self, visitor: Visitor) -> None:
        log, member = visitor.log, visitor.member()
        self.questions = Design(log).questions
        self.session: Session | None = None
        self.player: str | None = None
        self.thanks = ""
        if "for" in visitor.query:
            invited = invitations.invited_to(log, invitations.FEEDBACK, visitor.query["for"])
            self.session = Session(log, invited) if invited else None
        elif member and not member.room.is_class:
            self.session = member.room.session
        elif visitor.is_host:
            self.session = current_playtest(visitor)
        if member and self.session and member.room.session.id == self.session.id:
            self.player = member.player

    def answered(self, session: Session) -> set[str]:
        return feedback.respondents(session)

    def choose(self, player: str | None) -> None:
        self.player, self.thanks = player, ""

    def introduce(self, form: Form) -> None:
        if self.session:
            self.choose(self.session.player_called(form.text("name")))

    def submit(self, player: str, form: Form) -> None:
        answers: list[feedback.Answer] = []
        for place, question in enumerate(self.questions):
            name = f"answer{place}"
            if not form.text(name):
                continue
            if question.kind == "action":
                form.choice(name, self.actions)
            is_rating = question.kind == "rating"
            answers.append(
                (question, form.whole(name, "A rating") if is_rating else form.text(name))
            )
        counted = self.session and feedback.respond(self.session, player, answers)
        self.player = None
        self.thanks = (
            "Your answers are saved."
            if counted
            else "You had answered already; those answers stand."
        )
