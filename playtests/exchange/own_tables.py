"""Merging our own tidy tables into the log, by the ids that they carry."""

import json
from collections import defaultdict
from datetime import datetime
from typing import Any

from engine.trinity import Rules
from playtests import feedback
from playtests.exchange.matching import Matcher
from playtests.exchange.merging import merge_deals, merge_response
from playtests.exchange.options import Report
from playtests.exchange.own_rows import COLUMNS
from playtests.exchange.tidy import plain_rows
from playtests.frames import copied
from playtests.frames.reading import frames_of
from playtests.frames.rows import MOMENTS, ROW_TYPES
from sessions.session import SOURCES, Session, day_in, details, playtests_in
from sessions.store.log import Log
from sessions.store.personal import Record
from sessions.versions import Version

Rows = list[dict[str, Any]]
_NOT_COMPARED = ("version", "notes", "note")
"""An export may have told two versions apart, or taken names out of notes."""


class TableMerger:
    def __init__(self, log: Log, matcher: Matcher, report: Report) -> None:
        self.log, self.matcher, self.report = log, matcher, report
        self.sessions = {session.id: session for session in playtests_in(log, SOURCES)}

    def take(self, tables: defaultdict[str, Rows]) -> None:
        for row in tables["sessions"]:
            self._session(row)
        for row in tables["deals"]:
            about = {"name": row.pop("playtest") or "Imported", "date": row.pop("date")}
            if row["session"] not in self.sessions:
                self._session(row | about)
        for row in tables["players"]:
            self._player(row)
        self._play(tables)
        self._answers(tables["answers"])

    def _session(self, row: dict[str, Any]) -> None:
        day = day_in(row)
        stored = self.sessions.get(row["session"])
        if stored is None and row["source"] == "sheet":
            stored = self.matcher.exactly(row["name"], day)
        if stored is None:
            if self.log.head(row["session"]) is not None:
                raise ValueError(f"The id {row['session']} belongs to something else in this log.")
            rules = Rules.from_data(json.loads(row["rules"] or "{}"))
            version = Version(row["version"], rules, row.get("purpose") or "")
            body = details(
                "playtest", row["name"], row["source"], day, row.get("place") or "", version
            )
            stored = self.matcher.create(row["session"], body)
        elif stored.id == row["session"] and (stored.name, stored.day) != (row["name"], day):
            self.report.conflicts.append(f"{row['name']} ({day}) is stored as {stored.title}.")
        elif row.get("place") and not stored.place:
            stored.edit(stored.name, stored.day, row["place"], stored.version)
        self.sessions[row["session"]] = stored

    def _known(self, session: str) -> Session:
        if session not in self.sessions:
            raise ValueError("Some rows belong to a playtest that is not here: add sessions.csv.")
        return self.sessions[session]

    def _player(self, row: dict[str, Any]) -> None:
        session = self._known(row["session"])
        stored = self.log.personal.get(session.id, row["player"], "profile")
        if not stored and session.id == row["session"]:
            name = row["name"] or f"Player {len(session.names()) + 1}"
            session.edit_player(row["player"], name, row["experience"])
        elif stored and row["name"] not in (None, stored["name"]):
            self.report.conflicts.append(f"{row['name']} is stored as {stored['name']}.")

    def _play(self, tables: defaultdict[str, Rows]) -> None:
        frames = frames_of(
            self.log, list({s.id: s for s in self.sessions.values()}.values()), keep=False
        )
        owners = dict(zip(frames.deals["deal"], frames.deals["session"], strict=True))
        twins = set()
        for row in tables["deals"]:
            session = self._known(row["session"])
            if session.id != row["session"]:  # both copies imported the same sheet
                known = {key: row[key] for key in ("seconds", "players") if row[key]}
                merge_deals(session, [("deals", row["number"], known)], self.report)
                twins.add(row["deal"])
            owners.setdefault(row["deal"], session.id)
        for table in ROW_TYPES:
            frame, incoming = getattr(frames, table), _by_deal(tables[table])
            frame = frame[frame["deal"].isin(list(incoming))]
            stored = _by_deal([dict(zip(frame, row, strict=True)) for row in plain_rows(frame)])
            for deal, rows in incoming.items():
                if deal not in owners:
                    raise ValueError(
                        f"Some {table} belong to a deal that is not here: add deals.csv."
                    )
                if deal not in twins:
                    self._rows(table, deal, self.sessions[owners[deal]], rows, stored[deal])

    def _rows(self, table: str, deal: str, session: Session, rows: Rows, stored: Rows) -> None:
        original = self.log.head(copied.copy_of(deal).removeprefix(copied.PREFIX)) is not None
        if not stored and not original:
            copied.add_rows(self.log, session.id, deal, table, rows)
            tally = self.report.added
        elif _comparable(table, stored) == _comparable(table, rows):
            tally = self.report.known
        else:
            self.report.conflicts.append(
                f"{table}: deal {deal} of {session.title} is stored otherwise."
            )
            return
        if table in ("deals", "actions"):
            tally[table.removesuffix("s")] += len(rows)

    def _answers(self, rows: Rows) -> None:
        responses: defaultdict[tuple[str, str], Rows] = defaultdict(list)
        for row in rows:
            session, player = self._known(row["session"]), row["player"] or ""
            if not row["deal"]:
                responses[row["session"], player].append(row)
            elif (
                stored := feedback.deal_rating(self.log, session.id, player, row["deal"])
            ) is None:
                key, body = f"rating/{row['deal']}", {"rating": row["rating"]}
                self.log.personal.restore(Record(session.id, player, key, row["at"] or 0, body))
            elif stored != row["rating"]:
                self.report.conflicts.append(f"answers: deal {row['deal']} is rated {stored} here.")
        for (session_id, player), given in responses.items():
            answers = [
                (
                    feedback.Question(row["topic"], row["kind"], row["question"]),
                    row["rating"] if row["kind"] == "rating" else row["text"] or "",
                )
                for row in given
            ]
            body = feedback.response_body(answers, given[0]["at"])
            body["answers"] = [
                feedback.as_given(
                    a, row["given"], [*map(int, (row["scale"] or "1 to 5").split(" to "))]
                )
                for a, row in zip(body["answers"], given, strict=True)
            ]
            merge_response(self.sessions[session_id], player, body, "answers", self.report)


def _by_deal(rows: Rows) -> defaultdict[str, Rows]:
    grouped: defaultdict[str, Rows] = defaultdict(list)
    for row in rows:
        grouped[row["deal"]].append(row)
    return grouped


def _comparable(table: str, rows: Rows) -> list[str]:
    def plain(column: str, value: Any) -> Any:
        if column in MOMENTS and isinstance(value, str):
            value = datetime.fromisoformat(value).timestamp()
        return round(float(value), 3) if isinstance(value, int | float) else value

    columns = [column for column in COLUMNS[table] if column not in _NOT_COMPARED]
    return sorted(repr([plain(column, row[column]) for column in columns]) for row in rows)
