"""On a browser that may be shared: asking a student who they are, and whose the work on it is."""

from collections.abc import Hashable
from math import ceil

from engine.exercises.check import QUESTIONS
from sessions.classes import arriving
from sessions.classes.left_work import LeftWork
from sessions.rooms.members import Member
from widgets.core.formats import link
from widgets.core.panel import Go, Panel
from widgets.core.visitor import Visitor


class Arrival(Panel):
    template = "lessons/arrival.html"
    check_length = len(QUESTIONS)

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.last_user: Member | None = None
        self.work: LeftWork | None = None

    def refresh(self) -> Hashable:
        """None while there is nothing to ask."""
        member, device = self.visitor.member(), self.visitor.device
        self.last_user = self.work = None
        if not (member and member.room.is_class and member.player in member.room.members):
            return None
        self.name = member.name
        if arriving.may_be_someone_else(member, device):
            self.last_user = member
            return "who", member.player
        self.work = LeftWork.to_ask_about(self.visitor.learner(), device)
        return self.work and (member.player, self.work.last_at)

    def minutes_since(self, work: LeftWork) -> int:
        return max(1, ceil((self.visitor.log.now() - work.last_at) / 60))

    def stay(self) -> None:
        if self.last_user:
            arriving.stay(self.last_user, self.visitor.device)

    def sign_out(self) -> Go:
        if self.last_user:
            arriving.sign_out(self.last_user, self.visitor.device)
        return Go(link("play/room"))

    def take(self) -> None:
        if self.work:
            self.work.take()

    def leave(self) -> None:
        if self.work:
            self.work.leave()
