"""The buttons during and between deals. Each names the last event, so a stale tap does nothing."""

from collections.abc import Callable, Hashable

from engine.words import capital, counted
from playtests import feedback
from playtests.recorder.deal import RealDeal
from playtests.recorder.recording import STAMPS, Recording, recordable
from sessions.people import invitations
from sessions.session import Session
from sessions.versions import Version, what_sets_apart
from widgets.core.panel import Form, Panel
from widgets.core.visitor import Visitor
from widgets.games.rules_sheet import RulesSheet
from widgets.playtesting.sharing import SharedLink
from widgets.recorder.history import History


class Pad(Panel):
    template = "recorder/pad.html"
    stamps = STAMPS

    def __init__(
        self, visitor: Visitor, session: Session, recording: Recording, reseat: Callable[[], None]
    ) -> None:
        self.visitor, self.session = visitor, session
        self.recording, self.reseat = recording, reseat
        self.history = History(recording, session)
        self.name = self.history.name
        self.timing_only = bool(recording.deal and recording.deal.timing_only)
        self.shown: Panel | None = None
        self.pending: str | None = None
        """The action that has been tapped, while its ``count`` or its target is asked for."""
        self.count: int | None = None
        self.unusual = False
        """Whether every move is on offer, and not only this phase's."""
        self._head = 0
        self.refresh()

    def refresh(self) -> Hashable:
        if self.recording.refresh() != self._head:
            self._head = self.recording.head
            self._actor: int | None = None
            self.step_back()
            self.next_version = self.recording.proposed
        deal = self.recording.deal
        self.ticking = bool(deal and deal.is_open and deal.paused_at is None)
        return self._head, self.ticking and int(self.elapsed), self.history.refresh()

    @property
    def deal(self) -> RealDeal:
        return self.recording.deals[-1]

    @property
    def elapsed(self) -> float:
        return self.deal.elapsed(self.visitor.log.now())

    @property
    def actor(self) -> int | None:
        return self.deal.follower.to_move if self._actor is None else self._actor

    @property
    def asking(self) -> str | None:
        """The action that waits for a count or a target. An opening goes straight to its count."""
        opening = self.deal.follower.phase == "opening" and not self.unusual
        return self.pending or ("open" if opening else None)

    @property
    def asks_how_many(self) -> bool:
        action = self.deal.follower.rules.meaning_of(self.asking or "")
        return bool(action and action.many and self.count is None)

    @property
    def counts(self) -> range:
        follower = self.deal.follower
        return range(1, max(follower.rules.hand_size, follower.hands[self.actor or 0]) + 1)

    @property
    def kinds(self) -> tuple[str, ...]:
        """The moves to offer: those of this phase, unless the recorder has asked for all."""
        follower = self.deal.follower
        if self.unusual:
            return recordable(follower.rules)
        if follower.rules.house_rules:
            return follower.offered
        unlikely = ("check", "bet") if follower.wagers else ("call", "raise")
        return tuple(kind for kind in follower.offered if kind not in unlikely)

    @property
    def stage(self) -> str:
        """Where the deal has got to."""
        deal, phase = self.deal, self.deal.follower.phase
        if phase == "showdown" or not deal.round:
            return "showdown" if phase == "showdown" else "openings"
        if deal.timing_only or deal.follower.rules.house_rules:
            return f"round {deal.round}"
        return f"round {deal.round}, {'act or bet' if phase == 'either' else phase}"

    @property
    def way_on(self) -> str:
        """The label of the button that leaves the rest of this phase unrecorded."""
        follower = self.deal.follower
        if follower.rules.house_rules and follower.round:
            return "To the showdown" if follower.is_in_last_phase else "Next round"
        if follower.phase == "betting":
            return "Betting is over"
        if follower.round and follower.next_phase == "betting":
            return "Skip to betting"
        return "Skip ahead"

    @property
    def targets(self) -> list[int]:
        action = self.deal.follower.rules.meaning_of(self.asking or "")
        own_too = self.unusual or (action and action.on_self)
        return [seat for seat in range(len(self.deal.players)) if own_too or seat != self.actor]

    def deals_won(self, player: str) -> int:
        """Under the present version. If two alternate, each has a score of its own."""
        recording = self.recording
        deals = [deal for deal in recording.deals if recording.version_of(deal) == self.version]
        return sum(deal.finished and player in deal.winners for deal in deals)

    def label(self, kind: str) -> str:
        action = self.deal.follower.rules.meaning_of(kind)
        price = f" ({counted(action.cost, 'chip')})" if action and action.cost else ""
        return capital(kind) + price

    def is_odd(self, action: str, target: int | None = None, cards: int | None = None) -> bool:
        follower, seat = self.deal.follower, self.actor or 0
        if target is None and cards is None:
            return action not in follower.legal(seat)
        targets = range(follower.players) if target is None else [target]
        return all(follower.fault(seat, action, each, cards or 1) for each in targets)

    def choose_actor(self, seat: int) -> None:
        self._actor = seat
        self.pending = self.count = None

    def choose(self, _head: int, action: str) -> None:
        meaning = self.deal.follower.rules.meaning_of(action)
        if meaning and (meaning.many or meaning.aimed):
            self.pending = action
        else:
            self.record(_head, action)

    def choose_count(self, _head: int, action: str, cards: int) -> None:
        meaning = self.deal.follower.rules.meaning_of(action)
        if meaning and meaning.aimed:
            self.count = cards
        else:
            self.record(_head, action, None, cards)

    def undo(self, number: int) -> str:
        taken_back = self.history.last_words()
        self.recording.undo(number)
        return f"Undone. It read: {taken_back}"

    def record(
        self, _head: int, action: str, target: int | None = None, cards: int | None = None
    ) -> None:
        players = self.deal.players
        on = None if target is None else players[target]
        self.recording.act(players[self.actor or 0], action, on, cards)

    def step_back(self) -> None:
        """Drop the move that is half tapped."""
        self.pending = self.count = None
        self.unusual = False

    def show_unusual(self) -> None:
        self.unusual = True

    @property
    def version(self) -> Version:
        """Of the deal in play, or else of the next."""
        deal = self.recording.deal
        return self.recording.version_of(deal) if deal and deal.is_open else self.next_version

    @property
    def what_differs(self) -> str:
        return what_sets_apart(self.version.rules, [each.rules for each in self.recording.versions])

    def choose_version(self, place: int) -> None:
        self.next_version = self.recording.versions[place]

    def set_mode(self, timing_only: bool) -> None:
        self.timing_only = timing_only

    def start(self, _head: int) -> None:
        self.recording.start_deal(self.timing_only, self.next_version)
        self.shown = None

    def advance(self, _head: int) -> None:
        self.recording.advance()

    def end(self, _head: int, *winners: str) -> None:
        self.recording.end(*winners)

    def mark(self, _head: int, stamp: str) -> None:
        self.recording.stamp(stamp)

    def annotate(self, number: int, form: Form) -> None:
        self.recording.correct(number, note=form.text("note"))

    def set_amount(self, number: int, form: Form) -> None:
        self.recording.correct(number, amount=abs(form.whole("amount", "The number of chips")))

    def toggle_winner(self, _head: int, player: str) -> None:
        winners = set(self.deal.winners) ^ {player}
        self.recording.judge(self.deal, winners=[p for p in self.deal.players if p in winners])

    @property
    def rating(self) -> int | None:
        deal = self.recording.deal_id(self.deal)
        return feedback.deal_rating(self.visitor.log, self.session.id, "", deal)

    def rate(self, rating: int) -> None:
        deal = self.recording.deal_id(self.deal)
        feedback.rate_deal(self.visitor.log, self.session.id, "", deal, rating)

    def show(self, what: str) -> None:
        before = self.shown
        if what == "rules":
            self.shown = RulesSheet(self.version, self.visitor.log)
        elif what == "feedback":
            self.shown = SharedLink(self.visitor, self.session, invitations.FEEDBACK)
        else:
            self.shown = self.history
            self.history.turn_to_latest()
        if type(before) is type(self.shown):
            self.shown = None
