"""The taps of one real table. Undoing and correcting add events; nothing is rewritten."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple

from engine.errors import require_whole
from engine.trinity import Rules
from engine.trinity.moves import KINDS
from engine.trinity.rules import MOST_HELD
from playtests.recorder.deal import RealDeal
from sessions.alternating import is_others_turn
from sessions.session import Session
from sessions.store.log import Event, StaleError
from sessions.store.stream import Stream
from sessions.text import NOTE_LENGTH, tidy
from sessions.versions import Version

STAMPS = ("confused", "rules question", "great moment")
_UNDOABLE = ("dealt", "acted", "advanced", "ended", "abandoned", "stamped", "judged")


class _Amendment(NamedTuple):
    """A correction or a strike-out."""

    event: Event
    before: Event
    """The tap that it amends, as it was."""

    @property
    def tap_number(self) -> int:
        return int(self.event.body["event"])


class Recording(Stream):
    @classmethod
    def open(cls, session: Session, players: Sequence[str]) -> "Recording":
        """``players`` sit clockwise, from whoever acts first."""
        for version in session.versions:
            version.rules.require_dealable(len(players))
        source = "example" if session.source == "example" else "table"
        body = {"session": session.id, "source": source, "version": session.version.to_body()}
        if session.other:
            body["other"] = session.other.to_body()
        return cls._create(session.log, "recording", session.id, players=list(players), **body)

    def _reset(self) -> None:
        self._standing: dict[int, Event] = {}
        """The taps that have not been undone, as corrected, by the numbers of their events."""
        self._amended: dict[int, _Amendment] = {}
        """The amendments that can still be undone, by the numbers of their events."""
        self._seated_at = 0
        self._deals: dict[int, RealDeal] = {}

    @property
    def deals(self) -> list[RealDeal]:
        return list(self._deals.values())

    @property
    def deal(self) -> RealDeal | None:
        return self.deals[-1] if self.deals else None

    def deal_id(self, deal: RealDeal) -> str:
        return f"{self.id}-{deal.number}"

    @property
    def next_order(self) -> list[str]:
        """The dealer moves on, unless the players have been seated afresh."""
        if self.deal is None or self.deal.number < self._seated_at:
            return self.players
        return [*self.deal.players[1:], self.deal.players[0]]

    def seat(self, players: Sequence[str]) -> None:
        for version in self.versions:
            version.rules.require_dealable(len(players))
        self._append("seated", players=list(players))

    def version_of(self, deal: RealDeal) -> Version:
        return self.versions[deal.is_of_the_other]

    @property
    def proposed(self) -> Version:
        """For the next deal. One that was abandoned is played again."""
        played = sum(not deal.abandoned for deal in self.deals)
        return self.versions[-1] if is_others_turn(played) else self.versions[0]

    def start_deal(self, timing_only: bool = False, version: Version | None = None) -> None:
        with self.changing():
            if self.deal and self.deal.is_open:
                raise StaleError
            other = {"other": True} if self.versions.index(version or self.proposed) else {}
            self._append("dealt", players=self.next_order, timing_only=timing_only, **other)

    def act(
        self,
        player: str,
        action: str,
        target: str | None = None,
        cards: int | None = None,
        amount: int | None = None,
    ) -> None:
        move = {"player": player, "action": action, "target": target, "cards": cards}
        with self.changing():
            _check_move(self._open_deal(), move)
            self._play("acted", **move, amount=amount)

    def advance(self) -> None:
        self._play("advanced")

    def end(self, *winners: str) -> None:
        self._play("ended", winners=list(winners))

    def finish(self, deal: RealDeal) -> None:
        """Close any deal after the event. The time since its last tap does not count."""
        with self.changing():
            if deal.number not in self._deals:
                raise StaleError
            if not self._deals[deal.number].finished:
                self._append("ended", deal=deal.number, winners=deal.winners, late=True)

    def abandon(self) -> None:
        self._append("abandoned", deal=self._open_deal().number)

    def pause(self, paused: bool) -> None:
        with self.changing():
            deal = self._open_deal()
            if paused != (deal.paused_at is not None):
                self._append("paused" if paused else "resumed", deal=deal.number)

    def stamp(self, stamp: str) -> None:
        self._append("stamped", deal=self.deals[-1].number, stamp=stamp)

    def judge(self, deal: RealDeal, **changes: Any) -> None:
        """Set a deal's ``winners``, shown ``hands``, length in ``seconds`` or ``note``."""
        known = {"winners": deal.winners, "hands": deal.hands, "seconds": deal.typed_seconds}
        body = known | {"note": deal.note} | changes
        body["note"] = tidy(str(body["note"]), "A note", NOTE_LENGTH)
        self._append("judged", deal=deal.number, **body)

    @property
    def last_undoable(self) -> tuple[int, Event] | None:
        """The latest tap, correction or strike-out."""
        taps = ((n, e) for n, e in reversed(self._standing.items()) if e.kind in _UNDOABLE)
        amendments = ((n, amendment) for n, (amendment, _) in self._amended.items())
        return max((*islice(taps, 1), *amendments), key=lambda each: each[0], default=None)

    def before(self, amendment: int) -> Event:
        return self._amended[amendment].before

    def undo(self, number: int) -> None:
        with self.changing():
            if number not in self._standing and number not in self._amended:
                raise StaleError
            self._append("undone", event=number)

    def strike_out(self, number: int) -> None:
        """Unlike an undoing, this can be undone."""
        with self.changing():
            if number not in self._standing:
                raise StaleError
            self._append("undone", event=number, struck=True)

    def correct(self, number: int, **changes: Any) -> None:
        with self.changing():
            if (event := self._standing.get(number)) is None:
                raise StaleError
            if event.kind == "acted":
                _check_move(self._deals[event.body["deal"]], event.body | changes)
            if "note" in changes:
                changes["note"] = tidy(changes["note"], "A note", NOTE_LENGTH)
            self._append("corrected", event=number, changes=changes)

    def _open_deal(self) -> RealDeal:
        if not (self.deal and self.deal.is_open):
            raise StaleError("That deal is over.")
        return self.deal

    def _play(self, kind: str, /, **body: Any) -> None:
        with self.changing():
            self.pause(False)  # play has plainly gone on
            self._append(kind, deal=self._open_deal().number, **body)

    def _on_opened(self, event: Event) -> None:
        self.session: str = event.body["session"]
        self.source: str = event.body["source"]
        stored = (event.body[each] for each in ("version", "other") if each in event.body)
        self.versions = [Version.from_body(each) for each in stored]
        """One, or two that alternate."""
        self._on_seated(event)

    def _on_seated(self, event: Event) -> None:
        self.players: list[str] = event.body["players"]
        self._seated_at = self.head + 1

    def _stand(self, event: Event) -> None:
        self._standing[self.head + 1] = event
        self._follow(self.head + 1, event)

    def _follow(self, number: int, event: Event) -> None:
        if event.kind == "dealt":
            version = self.versions[bool(event.body.get("other"))]
            self._deals[number] = RealDeal(version.rules, number, event)
        elif event.body["deal"] in self._deals:
            self._deals[event.body["deal"]].take(number, event)

    def _follow_afresh(self) -> None:
        self._deals = {}
        for number, event in self._standing.items():
            self._follow(number, event)

    _on_dealt = _on_acted = _on_advanced = _on_ended = _on_abandoned = _stand
    _on_paused = _on_resumed = _on_stamped = _on_judged = _stand

    def _on_undone(self, event: Event) -> None:
        number = event.body["event"]
        if number in self._amended:
            amendment = self._amended.pop(number)
            self._standing[amendment.tap_number] = amendment.before
            self._standing = dict(sorted(self._standing.items()))
        elif event.body.get("struck"):
            self._amended[self.head + 1] = _Amendment(event, self._standing.pop(number))
        else:
            del self._standing[number]
            self._amended = {n: a for n, a in self._amended.items() if a.tap_number != number}
        self._follow_afresh()

    def _on_corrected(self, event: Event) -> None:
        number, changes = event.body["event"], event.body["changes"]
        old = self._standing[number]
        only_fills_blanks = all(old.body.get(name) in (None, new) for name, new in changes.items())
        if not only_fills_blanks:  # which is part of the tap, and is undone with it
            self._amended[self.head + 1] = _Amendment(event, old)
        self._standing[number] = old._replace(body=old.body | changes)
        self._follow_afresh()


def recordable(rules: Rules) -> tuple[str, ...]:
    """A version's own moves, and the published ones that players may make by habit."""
    return tuple(dict.fromkeys((*rules.named, *KINDS)))


def _check_move(deal: RealDeal, move: dict[str, Any]) -> None:
    """Anything that could happen at a table is let through, legal or not."""
    rules = deal.follower.rules
    if move["action"] not in (kinds := recordable(rules)):
        raise ValueError(f"{move['action']!r} is not one of the moves: {', '.join(kinds)}.")
    if not {move["player"], move["target"] or move["player"]} <= set(deal.players):
        raise ValueError("That player was not dealt in.")
    if (action := rules.meaning_of(move["action"])) and action.aimed and not move["target"]:
        raise ValueError(f"Say whose pile the {move['action']} was on.")
    if move["cards"] is not None:
        require_whole("The number of cards", move["cards"], 1, MOST_HELD)
