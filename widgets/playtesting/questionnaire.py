"""A player's private feedback, on their own phone or on a device that is passed round."""

import zlib
from collections.abc import Hashable

from playtests import answering, feedback
from playtests.design import Design
from playtests.feedback import Question
from sessions.people import devices, invitations
from sessions.rooms.members import MEMBER
from sessions.session import Session, playtests_in
from sessions.store.log import StaleError
from sessions.store.personal import Record
from widgets.core.bookmarks import current_playtest
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor


def field_of(question: Question) -> str:
    """A question's form field. Its name follows the wording, so no answer passes to another."""
    identity = ascii((question.kind, question.wording))
    return f"answer-{zlib.crc32(identity.encode()):x}"


def _hosts_playtest(visitor: Visitor) -> Session | None:
    """A table's own link names its playtest, which need not be the one last opened."""
    named = visitor.log.aliases.current(visitor.query.get("playtest", ""))
    found = (each for each in playtests_in(visitor.log) if each.id == named)
    return next(found, None) or current_playtest(visitor)


class Questionnaire(Panel):
    template = "playtesting/questionnaire.html"
    ratings, field_of = feedback.RATINGS, staticmethod(field_of)

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.log = visitor, visitor.log
        self.design = Design(self.log)
        self.session: Session | None = None
        self.owner: str | None = None
        """The player whom this link or device always speaks for."""
        self.sees_names = False
        self._start_afresh()
        self._ever_asked: dict[str, Question] = {}
        self._hosts = _hosts_playtest(visitor) if visitor.is_host else None
        self.first_asked = set(map(field_of, self.design.questions))
        self.refresh()

    def _start_afresh(self) -> None:
        self.chosen: str | None = None
        """The listed player who was picked. Anyone else has ``typed`` a name."""
        self.typed = ""
        self.is_changing = False

    def _admitted(self) -> tuple[str | None, str | None]:
        """The playtest, and the player if that is known."""
        if personal := self._personal_link():
            return personal.session, personal.player
        session, joined = self._named_playtest(), answering.joined_as(self.log, self.visitor.device)
        if joined and (joined.session == session or self._follows_its_room()):
            return joined.session, joined.player
        return session, None

    def _personal_link(self) -> Record | None:
        return answering.owner_of(self.log, self.visitor.query.get("for", ""))

    def _named_playtest(self) -> str | None:
        """The one that the link is for, or else the one that the host is working on."""
        if "for" in self.visitor.query:
            return invitations.invited_to(self.log, invitations.FEEDBACK, self.visitor.query["for"])
        hosts = self._hosts and self.log.aliases.current(self._hosts.id)
        return hosts if hosts and self.log.head(hosts) else None

    def _follows_its_room(self) -> bool:
        """A link outranks the room. So does the host's own playtest, once the room has ended."""
        has_link = "for" in self.visitor.query or "playtest" in self.visitor.query
        return not has_link and not (self._hosts and self.visitor.member() is None)

    @property
    def can_pass_on(self) -> bool:
        """Whether someone else may answer here next: not by a personal link, or in an open room."""
        if self.owner is None:
            return True
        is_tied = self._personal_link() or self.visitor.member()
        return not is_tied and self._named_playtest() is not None

    def refresh(self) -> Hashable:
        session, self.owner = self._admitted()
        if session is None:
            self.session = None
            return None
        if self.session is None or self.session.id != session:
            self.session = Session(self.log, session)
        recording = invitations.invited_to(self.log, invitations.RECORD, self.visitor.invitation)
        self.sees_names = self.visitor.is_host or recording == session
        self.names, self.answered = self.session.names(), feedback.respondents(self.session)
        if self.chosen not in self.names.keys() - self.answered:
            self.chosen = None
        self.player = self.owner or answering.held_by(self.session, self.visitor.device)
        answers = feedback.answers_of(self.session, self.player) if self.player else []
        self.given = {field_of(feedback.question_of(answer)): answer for answer in answers}
        self.design.refresh()
        self._ever_asked |= {field_of(question): question for question in self.design.questions}
        listed = repr((self.names, sorted(self.answered))) if self.sees_names else self.name
        heads = self.session.refresh(), self.design.head
        return session, heads, listed, repr(self.given), self.can_pass_on

    @property
    def name(self) -> str:
        """Of whoever is answering; empty while that is not known."""
        return self.names.get(self.player or self.chosen or "", self.typed)

    @property
    def actions(self) -> tuple[str, ...]:
        return feedback.actions_in(self.opened.versions)

    @property
    def opened(self) -> Session:
        if self.session is None:
            raise StaleError("The host has deleted this.")
        return self.session

    def earlier(self, question: Question) -> str:
        """Their answer to this wording, or else to one that meant the same."""
        alike = (answer for answer in self.given.values() if answer["topic"] == question.topic)
        value = (self.given.get(field_of(question)) or next(alike, {})).get("value", "")
        return value if isinstance(value, str) else f"{value:g}"

    @property
    def tab_state(self) -> dict[str, str]:
        changing = "yes" if self.is_changing else ""
        state = {"chosen": self.chosen or "", "typed": self.typed, "changing": changing}
        return state | {"playtest": self.session.id} if self.session else {}

    def resume(self, state: Form) -> None:
        if self.session and self.session.id == state.text("playtest"):
            self.is_changing = state.flag("changing")
            if self.sees_names:
                self.chosen = state.text("chosen") or None
            if state.text("typed"):
                self.typed = answering.checked_name(self.session, state.text("typed"))

    def choose(self, player: str) -> None:
        self.chosen = player

    def introduce(self, form: Form) -> None:
        self.typed = answering.checked_name(self.opened, form.text("name"))

    def change(self, wanted: bool) -> None:
        self.is_changing = wanted

    def pass_on(self) -> None:
        answering.let_go(self.opened, self.visitor.device)
        if self.owner:
            devices.forget(self.log, self.visitor.device, MEMBER)
        self._start_afresh()
        self.first_asked = set(map(field_of, self.design.questions))

    def submit(self, form: Form) -> None:
        session, answers = self.opened, self._answers_in(form)
        with session.changing():
            self.refresh()
            player = self.player or self.chosen or answering.player_for(session, self.typed)
            feedback.respond(session, player, answers, self.design.questions)
            answering.hold(session, None if self.owner else self.visitor.device, player)
        self._start_afresh()

    def _answers_in(self, form: Form) -> list[feedback.Answer]:
        answers: list[feedback.Answer] = []
        for field, question in self._ever_asked.items():
            if not (text := form.text(field)):
                continue
            if question.kind == "action":
                form.choice(field, self.actions)
            is_rating = question.kind == "rating"
            answers.append((question, form.whole(field, "A rating") if is_rating else text))
        return answers
