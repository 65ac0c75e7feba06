"""Getting to a table: which playtest, which table, and who sits where."""

from collections.abc import Hashable

from playtests.recorder.recording import Recording
from sessions.people import devices, invitations
from sessions.session import Session
from widgets.core.bookmarks import current_playtest
from widgets.core.panel import Form, Panel, toggle_in
from widgets.core.visitor import Visitor
from widgets.playtesting.details import Details, add_players
from widgets.recorder.pad import Pad

_BOOKMARK = "recording"


class RecorderPage(Panel):
    template = "recorder/page.html"

    def __init__(self, visitor: Visitor) -> None:
        self.visitor, self.log = visitor, visitor.log
        self.is_host = visitor.is_host
        self.details = Details(visitor, self._open) if self.is_host else None
        current = current_playtest(visitor) if self.is_host else None
        self._open(self._invited() or (current.id if current else None))

    @property
    def tab_state(self) -> dict[str, str]:
        return {"recording": self.pad.recording.id} if self.pad else {}

    def resume(self, state: Form) -> None:
        """The host's tab stays with a deal under way, though another has opened a new playtest."""
        tables = [info.id for info in self.log.streams("recording")] if self.is_host else []
        recording = Recording(self.log, state.choice("recording", tables))
        if recording.deal and recording.deal.is_open and "invited" not in self.visitor.query:
            self._open(self.log.aliases.current(recording.session))
            self._follow(recording)

    def _invited(self) -> str | None:
        if self.is_host and "invited" not in self.visitor.query:
            return None
        return invitations.invited_to(self.log, invitations.RECORD, self.visitor.invitation)

    def _open(self, session: str | None) -> None:
        self.session = Session(self.log, session) if session else None
        self.pad: Pad | None = None
        self.seating = False
        self.order = list(self.session.names())[:10] if self.session else []
        bookmark = devices.recall(self.log, self.visitor.device, _BOOKMARK)
        if bookmark and bookmark.session == session:
            self._follow(Recording(self.log, bookmark.body["stream"]))

    def refresh(self) -> Hashable:
        if self.session:
            self._keep_to_playtest(self.session)
        at_table = self.pad and self.pad.refresh()
        self.ticking = bool(self.pad and self.pad.ticking)
        if self.session is None:
            return self.details and tuple(self.details.versions)
        if self.seating or not self.pad:
            names = self.session.names()
            self.order = [player for player in self.order if player in names]
            return self.session.id, self.session.refresh(), tuple(names.items())
        return self.session.id, at_table

    def _keep_to_playtest(self, session: Session) -> None:
        """A merge, or its undoing, moves a table and its invitation to another playtest."""
        recording = self.pad.recording if self.pad else None
        if self.is_host:
            first_home = recording.session if recording else session.id
            home: str | None = self.log.aliases.current(first_home)
        else:
            home = self._invited()
        if home is None or self.log.head(home) is None:
            self._open(None)
        elif home != session.id:
            self._open(home)
            if recording and self.log.aliases.current(recording.session) == home:
                self._follow(recording)

    def _follow(self, recording: Recording) -> None:
        if self.session:
            self.pad, self.seating = Pad(self.visitor, self.session, recording, self.reseat), False

    def tables(self, session: Session) -> list[Recording]:
        return [
            Recording(self.log, i.id) for i in self.log.streams("recording", session=session.id)
        ]

    def carry_on(self, stream: str) -> None:
        recording = Recording(self.log, stream)
        devices.remember(self.log, self.visitor.device, _BOOKMARK, recording.session, stream=stream)
        self._follow(recording)

    def reseat(self) -> None:
        if self.pad:
            self.order, self.seating = list(self.pad.recording.next_order), True

    def toggle(self, player: str) -> None:
        toggle_in(self.order, player)

    def add_players(self, form: Form) -> None:
        if self.session:
            self.order += add_players(self.session, form.text("players"))

    def sit_down(self) -> None:
        if self.pad:
            self.pad.recording.seat(self.order)
            self._follow(self.pad.recording)
        elif self.session:
            self.session.refresh()
            self.carry_on(Recording.open(self.session, self.order).id)
