"""Typing in what groups dealt from real packs, beside the chart that it builds."""

from collections import Counter
from collections.abc import Hashable

from engine import Category
from engine.hands.wording import kind
from engine.languages import _, ngettext
from sessions.classes import real_deals
from sessions.classes.real_deals import GroupTally
from sessions.rooms.room import open_rooms
from sessions.session import Session
from sessions.store.log import StaleError
from widgets.core.bookmarks import start_hosting
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.lessons.frequency_chart import FrequencyChart


class Tally(Panel):
    template = "teaching/tally.html"

    def __init__(self, visitor: Visitor, jokers: int) -> None:
        self.visitor = visitor
        self.log = visitor.log
        self.jokers = jokers
        self.chart = FrequencyChart(jokers, Category.PAIR)
        self.categories = [each for each, count in self.chart.exact.items() if count]
        self.class_: str | None = None

    def refresh(self) -> Hashable:
        """It keeps to its class, even if another is opened on the board meanwhile."""
        rooms = (room for room in open_rooms(self.log) if room.is_class)
        self.classes = {room.session.id: room.session.name for room in rooms}
        if self.class_ not in self.classes:
            self.class_ = self.visitor.class_in_view()
        self.tallies: list[GroupTally] = []
        if self.class_:
            self.tallies = real_deals.tallies_in(self.log, self.class_, self.jokers)
            totals = real_deals.running_totals(self.log, self.class_, self.jokers)
            self.chart.show(totals[-1] if totals else Counter(), totals)
        struck_out = tuple(each.is_struck_out for each in self.tallies)
        return self.class_, tuple(self.classes.items()), struck_out

    @property
    def value(self) -> Counter[Category]:
        return self.chart.tally if self.class_ else Counter()

    def choose_class(self, form: Form) -> None:
        self.class_ = form.choice("class", self.classes)
        start_hosting(self.visitor, self.class_)

    def add(self, session: str, form: Form) -> str:
        typed = (each for each in self.categories if form.text(each.name))
        counts = Counter(
            {
                each: form.whole(each.name, _("The count for %(hand)s", hand=kind(each)))
                for each in typed
            }
        )
        group = real_deals.add(self._session(session), self.jokers, counts)
        return ngettext(
            "%(group)s is in, with %(num)s hand.",
            "%(group)s is in, with %(num)s hands.",
            counts.total(),
            group=group,
        )

    def strike_out(self, session: str, tally: str, is_struck_out: bool) -> None:
        real_deals.strike_out(self._session(session), self.jokers, tally, is_struck_out)

    def _session(self, session: str) -> Session:
        if session not in self.classes:
            raise StaleError
        return Session(self.log, session)
