"""A room's members, settings and tables, as its events leave them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, cast

from engine.exercises import Asked
from engine.exercises.levels import LEVELS
from engine.games import GAMES, AnyGame, GameRules
from engine.languages import ENGLISH
from engine.words import listed
from sessions.rooms.codes import LONG_CODES, ROOM_CODE_LENGTHS, code_for
from sessions.session import Session
from sessions.store.log import Event, Log
from sessions.store.stream import Stream

MOST_ROOMS = 100
ROOM_OPTIONS = ("points",)
"""The settings that are rule options, for a game that has no rules versions."""


@dataclass(frozen=True)
class Settings:
    game: str
    points: int = 3
    """Where a game of Liar's Poker ends. Three fits into a lesson."""
    level: int | None = None
    """The course's level that its tables play at. None is the whole game."""
    own_rules: Mapping[str, Any] | None = None
    """Those of that level, if it is a teacher's own: its notebook may change or go."""
    turn_seconds: int | None = None
    typed_names: bool = False
    closed: bool = False
    """To newcomers."""
    open_checks: Sequence[str] = ("before",)
    language: str | None = None
    """A class's. With none, each student's browser decides."""


class Send(NamedTuple):
    notebook: str
    place: str = ""
    """A query or an anchor, for a step within it."""
    player: str | None = None
    """None is everyone."""
    at: float = 0.0


class Poll(NamedTuple):
    """A question on every screen."""

    number: int
    asked: Asked
    wants_reasons: bool
    round: int = 1
    stage: str = "open"
    """Then ``spread``, when the projector shows the answers given, and ``revealed``."""


class Room(Stream):
    @classmethod
    def open(cls, session: Session) -> "Room":
        for version in session.versions:
            version.rules.require_no_house_rules(version.name)
        with session.changing():
            taken = {room.code for room in open_rooms(session.log)}
            if len(taken) >= MOST_ROOMS:
                raise ValueError(f"{MOST_ROOMS} rooms are open, which is the limit. End one first.")
            while (code := code_for(session.log, ROOM_CODE_LENGTHS)) in taken:
                pass
            settings = asdict(Settings(next(iter(games_for(session)))))
            body = {"session": session.id, "code": code, "settings": settings}
            return cls._create(session.log, "room", session.id, **body)

    @classmethod
    def of(cls, log: Log, session: str) -> "Room | None":
        """The session's room, unless it has none or it has ended."""
        return next(iter(open_rooms(log, session)), None)

    def is_still_open(self) -> bool:
        self.refresh()
        return self.exists and not self.ended

    def knows(self, player: str) -> bool:
        return player in self.members or player in self.removed

    def _reset(self) -> None:
        self.members: list[str] = []
        self.removed: list[str] = []
        self.tables: list[str] = []
        self.seats: dict[str, str | None] = {}
        """Each seated member's table. None means that the host has them sitting out."""
        self.playing = self.paused = self.ended = False
        self.poll: Poll | None = None
        self.screens_paused = False
        self.sends: list[Send] = []
        self.sent_before: dict[str, int] = {}
        """For each member, how many of those came before they joined."""

    @property
    def is_class(self) -> bool:
        return self.session.kind == "class"

    @property
    def language(self) -> str | None:
        """What its members read, unless they choose another. Trinity is only in English."""
        return self.settings.language if self.is_class else ENGLISH.code

    @property
    def covers_screens(self) -> bool:
        return self.screens_paused or self.poll is not None

    def last_send(self, player: str, since: int = 0) -> Send | None:
        return next((s for s in reversed(self.sends[since:]) if s.player in (None, player)), None)

    @property
    def game(self) -> AnyGame:
        """What new tables play."""
        return GAMES[self.settings.game]

    @property
    def rules(self) -> GameRules:
        """What new tables play by: the playtest's version, or the room's own settings."""
        if self.game.is_playtested:
            self.session.refresh()
            return self.session.version.rules
        own = {name: getattr(self.settings, name) for name in ROOM_OPTIONS}
        level = LEVELS.get(self.settings.level or 0)
        rules = level.rules.to_data() if level else dict(self.settings.own_rules or {})
        return cast(GameRules, self.game.rules.from_data(rules | own))

    def configure(self, **changes: Any) -> None:
        with self.changing():
            settings = replace(self.settings, **changes)
            if settings.game not in (games := games_for(self.session)):
                titles = listed(game.title for game in games.values())
                raise ValueError(f"A {self.session.kind} room offers only {titles}.")
            self.record("configured", settings=asdict(settings))

    def record(self, kind: str, /, **body: object) -> None:
        """Append one of the events below. Joining and seating decide which."""
        self._append(kind, **body)

    def _on_opened(self, event: Event) -> None:
        self.session = Session(self.log, event.body["session"])
        self.code: str = event.body["code"]
        self._on_configured(event)

    def _on_recoded(self, event: Event) -> None:
        self.code = event.body["code"]

    def _on_configured(self, event: Event) -> None:
        self.settings = Settings(**event.body["settings"])

    def _on_joined(self, event: Event) -> None:
        player = event.body["player"]
        self._on_erased(event)
        self.members.append(player)
        self.sent_before[player] = len(self.sends)

    def _on_removed(self, event: Event) -> None:
        self._on_erased(event)
        self.removed.append(event.body["player"])

    def _on_erased(self, event: Event) -> None:
        player = event.body["player"]
        self.members = [each for each in self.members if each != player]
        self.removed = [each for each in self.removed if each != player]
        self.seats.pop(player, None)

    def _on_renamed(self, _: Event) -> None:
        """Names are personal records; this only tells screens to read them again."""

    def _on_seated(self, event: Event) -> None:
        table = self.seats[event.body["player"]] = event.body["table"]
        if table and table not in self.tables:
            self.tables.append(table)

    def _on_stepped_away(self, event: Event) -> None:
        del self.seats[event.body["player"]]

    def _on_table_closed(self, event: Event) -> None:
        self.tables.remove(event.body["table"])

    def _on_cleared(self, _: Event) -> None:
        self.tables, self.seats = [], {}
        self.playing = self.paused = False

    def _on_started(self, _: Event) -> None:
        self.playing, self.paused = True, False

    def _on_paused(self, _: Event) -> None:
        self.paused = True

    def _on_sent(self, event: Event) -> None:
        self.sends.append(Send(**event.body, at=event.at))

    def _on_screens_paused(self, event: Event) -> None:
        self.screens_paused = event.body["paused"]

    def _on_asked(self, event: Event) -> None:
        self.poll = Poll(self.head, Asked.of(event.body), event.body["wants_reasons"])

    def _on_poll_moved(self, event: Event) -> None:
        self.poll = self.poll and self.poll._replace(**event.body)

    def _on_poll_ended(self, _: Event) -> None:
        self.poll = None

    def _on_ended(self, _: Event) -> None:
        self.ended = True


def games_for(session: Session) -> dict[str, AnyGame]:
    """The usual one first. A class never sees chips."""
    games = sorted(GAMES.values(), key=lambda game: not game.is_playtested)
    return {game.name: game for game in games if not (game.has_chips and session.kind == "class")}


def open_rooms(log: Log, session: str | None = None) -> list[Room]:
    with log.transaction("DEFERRED"):
        rooms = [Room(log, info.id) for info in log.streams("room", session=session)]
    return [room for room in rooms if not room.ended]


def use_long_codes(log: Log, wanted: bool) -> None:
    """For the open internet. A room that is already open gets a new code, and keeps its members."""
    with log.transaction():
        log.settings.put(LONG_CODES, wanted)
        if not wanted:
            return
        for room in open_rooms(log):
            if len(room.code) < max(ROOM_CODE_LENGTHS):
                room.record("recoded", code=code_for(log, ROOM_CODE_LENGTHS))
