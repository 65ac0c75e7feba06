"""The archive: whole playtests as JSON Lines, which another copy of the kit merges without loss."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from engine.words import counted
from playtests import feedback
from playtests.design import Design
from playtests.exchange.matching import Matcher
from playtests.exchange.merging import merge_deals, merge_response
from playtests.exchange.options import Report
from playtests.frames.ledger import Ledger
from playtests.frames.reading import frames_of
from sessions.session import PLAY_STREAMS, SOURCES, Session, day_in
from sessions.store.database import NewerError
from sessions.store.log import Event, Log
from sessions.store.personal import Record, to_json
from sessions.text import folded
from sessions.versions import Version

FORMAT = 2
_NAME = "blufflab-archive"
_STREAMS = ("playtest", "liars", *PLAY_STREAMS)
_RECORDS = ("profile", feedback.RESPONSE, "rating/*")
"""Codes, invitations, devices and the host's private notes stay on their own machine."""


def is_archive(start: bytes) -> bool:
    return start.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


def write_archive(log: Log, sessions: Sequence[Session]) -> bytes:
    with log.transaction("DEFERRED"):
        lines = [to_json(line) for line in _lines(log, sessions)]
    return "\n".join([*lines, to_json({"type": "end", "lines": len(lines)}), ""]).encode()


def _lines(log: Log, sessions: Sequence[Session]) -> Iterator[dict[str, Any]]:
    design, ids = Design(log), {session.id for session in sessions}
    yield {"type": _NAME, "format": FORMAT}
    yield {
        "type": "design",
        "versions": [version.to_body() for version in design.saved.values()],
        "questions": [question._asdict() for question in design.questions],
    }
    for info in log.streams(*_STREAMS):
        if info.session in ids:
            yield {"type": "stream", "id": info.id, "kind": info.kind, "session": info.session}
            for event in log.read(info.id):
                yield {"type": "event", **event._asdict()}
    for key in _RECORDS:
        for record in log.personal.find(key):
            if record.session in ids:
                yield {"type": "record", **record._asdict()}


def merge_archive(log: Log, name: str, content: bytes, matcher: Matcher, report: Report) -> None:
    lines = _parse(name, content)
    try:
        merger = _Merger(log, name, matcher, report)
        merger.take(lines)
        frames_of(log, list(merger.sessions.values()), keep=False)  # replays every new deal
    except NewerError as error:
        raise _newer(name, error.sign) from None
    except (LookupError, TypeError, AttributeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} is damaged: its playtests do not replay ({error!r}).") from None
    report.read.append(f"{name}: an archive of {counted(len(merger.sessions), 'playtest')}.")


def _newer(name: str, sign: str) -> ValueError:
    return ValueError(f"{name} is from a newer Bluff Lab ({sign}). Update Bluff Lab to import it.")


def _parse(name: str, content: bytes) -> list[dict[str, Any]]:
    lines: list[dict[str, Any]] = []
    for number, text in enumerate(content.splitlines(), 1):
        try:
            lines += [dict(json.loads(text))] if text.strip() else []
        except (ValueError, TypeError, RecursionError):
            raise ValueError(f"{name}, line {number}: this is not a line of an archive.") from None
        if len(lines) == 1 and lines[0].get("type") != _NAME:
            raise ValueError(f"{name} is JSON, but not a Bluff Lab archive.")
        if len(lines) == 1 and lines[0].get("format") not in range(1, FORMAT + 1):
            raise _newer(name, f"format {lines[0].get('format')}; this one reads up to {FORMAT}")
    if lines[-1] != {"type": "end", "lines": len(lines) - 1}:
        raise ValueError(f"{name} is cut short or has lost lines. Ask for a fresh copy.")
    return lines[1:-1]


class _Merger:
    def __init__(self, log: Log, name: str, matcher: Matcher, report: Report) -> None:
        self.log, self.name, self.matcher, self.report = log, name, matcher, report
        self.sessions: dict[str, Session] = {}
        """By their ids in the archive."""

    def take(self, lines: list[dict[str, Any]]) -> None:
        of_type: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        for line in lines:
            if line["type"] == "event":
                event = Event(str(line["kind"]), float(line["at"]), dict(line["body"]))
                of_type["stream"][-1]["events"].append(event)
            else:
                of_type[line["type"]].append(line | {"events": []})
        for stream in of_type["stream"]:
            self._stream(stream["id"], stream["kind"], stream["session"], stream["events"])
        for line in of_type["record"]:
            self._record(Record(*(line[field] for field in Record._fields)))
        for line in of_type["design"]:
            self._design(line)

    def _stream(self, stream: str, kind: str, owner: str, events: list[Event]) -> None:
        if kind == "playtest":
            self.sessions[stream] = self._session(stream, events)
            return
        session = self.sessions[owner]
        if kind not in _STREAMS or events[0].body.get("session", owner) != owner:
            raise ValueError(f"a stream of kind {kind} does not belong here")
        if kind == "sheet" and (session.id != owner or Ledger.find(session)):
            rows = [(self.name, e.body["number"], e.body["known"]) for e in events[1:]]
            merge_deals(session, rows, self.report)
            return
        new = self._extend(stream, kind, session.id, events, f"a table of {session.title}")
        self.report.added["deal"] += _deals_in(events) - _deals_in(events[: len(events) - new])
        self.report.known["deal"] += _deals_in(events[: len(events) - new])

    def _session(self, stream: str, events: list[Event]) -> Session:
        body = events[-1].body
        if body["kind"] != "playtest" or body["source"] not in SOURCES:
            raise ValueError("it holds something other than playtests")
        is_new = self.log.head(stream) is None
        twin = self.matcher.exactly(body["name"], day_in(body))
        if twin and is_new and body["source"] == "sheet":  # that sheet was imported here too
            return twin
        copied = not is_new and self.log.read(stream)[0].at != events[0].at
        if not (copied and Session(self.log, stream).kind == "playtest"):
            self._extend(stream, "playtest", stream, events, f"the details of {body['name']}")
        self.report.added["playtest"] += is_new
        session = Session(self.log, stream)
        self.matcher.note(session)
        return session

    def _extend(self, stream: str, kind: str, session: str, events: list[Event], what: str) -> int:
        """Append what follows the stored events, if they agree as far as both go."""
        if self.log.head(stream) is None:
            self.log.create(stream, kind, session, [])
        stored = self.log.read(stream)
        if stored[: len(events)] != events[: len(stored)]:
            self.report.conflicts.append(f"{self.name}: {what} went on differently here.")
            return 0
        self.log.append(stream, len(stored), events[len(stored) :])
        return len(events[len(stored) :])

    def _record(self, record: Record) -> None:
        session, personal = self.sessions[record.session], self.log.personal
        if record.key not in _RECORDS and not record.key.startswith("rating/"):
            raise ValueError(f"a record called {record.key} does not belong here")
        stored = personal.get(session.id, record.player, record.key)
        if record.key == feedback.RESPONSE:
            merge_response(session, record.player, record.body, self.name, self.report)
        elif not stored:
            personal.restore(record._replace(session=session.id))
        elif any(value not in (None, record.body[key]) for key, value in stored.items()):
            self.report.conflicts.append(f"{self.name}: {record.body} is stored as {stored}.")

    def _design(self, line: dict[str, Any]) -> None:
        """Versions and questions come along, but never in place of this copy's own."""
        design = Design(self.log)
        for version in map(Version.from_body, line["versions"]):
            if folded(version.name) not in map(folded, design.versions()):
                design.save(version)
                self.report.added["rules version"] += 1
        questions = tuple(feedback.Question(**question) for question in line["questions"])
        if design.questions == feedback.USUAL_QUESTIONS != questions:
            design.ask(questions)
            self.report.added["questionnaire"] += 1


def _deals_in(events: list[Event]) -> int:
    dealt = sum(event.kind == "dealt" for event in events)
    copied = sum(len(e.body["rows"]) for e in events if e.body.get("table") == "deals")
    return dealt + copied + len({e.body["number"] for e in events if e.kind == "entered"})
