"""A session is a playtest, a class, or someone's practice. Tables and people belong to one."""

from collections.abc import Collection
from datetime import date
from typing import Any

from engine.languages import _
from sessions.store.log import Event, Log, new_id
from sessions.store.stream import Stream
from sessions.text import NAME_LENGTH, TITLE_LENGTH, folded, tidy
from sessions.versions import STANDARD, Version

PEOPLE_SOURCES = ("screen", "table", "sheet")
SOURCES = (*PEOPLE_SOURCES, "simulation", "example")
PLAY_STREAMS = ("trinity", "recording", "sheet", "copy")
"""The kinds of stream that hold deals of Trinity Poker."""
KNOWN_AS = "known-as"
"""A playtest's record of the names and dates that files have given it."""
DUPLICATES = "twins"
"""A playtest's record of deals that are stored twice, each with the copy that counts instead."""
_MOST_NAMES = 20
EXPERIENCE = {"new": "Never", "some": "A little", "regular": "Often"}
"""How much of the game a player has played before."""


class Session(Stream):
    @classmethod
    def open(
        cls,
        log: Log,
        kind: str,
        name: str,
        *,
        source: str = "screen",
        day: date | None = None,
        place: str = "",
        version: Version = STANDARD,
        other: Version | None = None,
    ) -> "Session":
        """``kind`` is ``playtest``, ``class`` or ``practice``. Only playtests are analysed.

        With an ``other`` version, its deals alternate between the two.
        """
        body = details(kind, name, source, day or date.fromtimestamp(log.now()), place, version)
        return cls._create(log, kind, None, **body, **_alternation(version, other))

    def _reset(self) -> None:
        self.kind = self.name = self.source = self.place = ""
        self.day: date | None = None
        self.version = STANDARD
        self.other: Version | None = None

    def _on_opened(self, event: Event) -> None:
        body = event.body
        self.kind, self.source = body["kind"], body["source"]
        self.name, self.place = body["name"], body["place"]
        self.day = day_in(body)
        self.version = Version.from_body(body["version"])
        if "other" in body:
            self.other = body["other"] and Version.from_body(body["other"])

    def _on_edited(self, event: Event) -> None:
        self._on_opened(event)

    def edit(self, name: str, day: date | None, place: str, version: Version) -> None:
        with self.changing():
            if version != self.version and self.is_played:
                raise ValueError("This playtest has begun, so its rules stay. Start another one.")
            self._append("edited", **details(self.kind, name, self.source, day, place, version))

    def alternate_with(self, other: Version | None) -> None:
        with self.changing():
            alternation = {"other": None} | _alternation(self.version, other)
            if other == self.other:
                return
            if self.is_played:
                raise ValueError("This playtest has begun, so its rules stay. Start another one.")
            body = details(self.kind, self.name, self.source, self.day, self.place, self.version)
            self._append("edited", **body, **alternation)

    @property
    def versions(self) -> tuple[Version, ...]:
        return (self.version, self.other) if self.other else (self.version,)

    @property
    def is_played(self) -> bool:
        return bool(self.log.streams(*PLAY_STREAMS, session=self.id))

    @property
    def title(self) -> str:
        return f"{self.name}, {self.day.day} {self.day:%b %Y}" if self.day else self.name

    def player_called(self, name: str) -> str:
        """The player of that name, who is added if there is none."""
        known = {folded(each): player for player, each in self.names().items()}
        return known.get(folded(name)) or self.add_player(name)

    def names(self) -> dict[str, str]:
        return self.log.personal.names(self.id)

    def names_in_play(self) -> dict[str, str]:
        return self.log.personal.names_in_play(self.id)

    def add_player(self, name: str, experience: str | None = None) -> str:
        player = new_id()
        self.edit_player(player, name, experience)
        return player

    def edit_player(self, player: str, name: str, experience: str | None) -> None:
        name = tidy(name, _("A name"), NAME_LENGTH, required=True)
        if experience not in (None, *EXPERIENCE):
            raise ValueError(f"Experience is one of {', '.join(EXPERIENCE)}, not {experience!r}.")
        with self.changing():
            others = [folded(other) for each, other in self.names().items() if each != player]
            if folded(name) in others:
                raise ValueError(
                    _("There is already someone called %(name)s. Add an initial.", name=name)
                )
            body: dict[str, object] = {"name": name, "experience": experience}
            old = self.log.personal.get(self.id, player, "profile")
            if old and self.kind == "playtest":  # a sheet may still use an earlier name
                formerly = dict.fromkeys((*old.get("formerly", ()), old["name"]))
                body["formerly"] = [each for each in formerly if each != name][-_MOST_NAMES:]
            self.log.personal.put(self.id, player, "profile", **body)


def _alternation(version: Version, other: Version | None) -> dict[str, Any]:
    if other and other.rules == version.rules:
        raise ValueError(f"{other.name} and {version.name} have the same rules. Choose another.")
    return {"other": other.tidied().to_body()} if other else {}


def playtests_in(log: Log, sources: Collection[str] = PEOPLE_SOURCES) -> list[Session]:
    """In the order in which they entered the log."""
    return [
        Session.of_events(stream, events, log)
        for stream, events in log.read_all("playtest").items()
        if events[-1].body["source"] in sources
    ]


def sources_named(source: str | None) -> tuple[str, ...]:
    """The sources of the playtests that can hold deals from this one. People's play mixes."""
    if source is None or source in PEOPLE_SOURCES:
        return PEOPLE_SOURCES
    if source not in SOURCES:
        raise ValueError(f"There is no source {source!r}. Choose from {', '.join(SOURCES)}.")
    return (source,)


def day_in(body: dict[str, Any]) -> date | None:
    return date.fromisoformat(body["date"]) if body["date"] else None


def details(
    kind: str, name: str, source: str, day: date | None, place: str, version: Version
) -> dict[str, Any]:
    """The body of a session's first event."""
    return {
        "kind": kind,
        "name": tidy(name, "The name", TITLE_LENGTH, required=True),
        "source": source,
        "date": day.isoformat() if day else None,
        "place": tidy(place, "The place", TITLE_LENGTH),
        "version": version.tidied().to_body(),
    }
