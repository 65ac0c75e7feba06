"""Our own exported tables as offers. They have no cards, so their rows are kept as copies."""

import json
from collections import defaultdict
from typing import Any

from engine.trinity import Rules
from playtests import feedback
from playtests.frames import copied
from playtests.frames.rows import ROW_TYPES
from playtests.importing.offers import CopyFile, CopyOffer, WholeStream
from playtests.importing.reading.own_rows import COLUMNS
from playtests.importing.reading.validation import check_own_ids
from sessions.session import day_in, details
from sessions.store.log import Event, Log, StreamInfo
from sessions.store.personal import Record
from sessions.versions import Version

Row = dict[str, Any]


class OwnTables:
    """They may come in several files, and mean something only together."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._rows: defaultdict[str, list[Row]] = defaultdict(list)
        self._offers: dict[str, CopyOffer] = {}

    def add(self, table: str, rows: list[Row]) -> None:
        self._rows[table] += rows

    def files(self) -> list[CopyFile]:
        for row in self._rows["sessions"]:
            self._start(row)
        for row in self._rows["deals"]:
            if row["session"] not in self._offers:
                self._start(row | {"name": row["playtest"] or "Imported"})
        for row in self._rows["players"]:
            body = {"name": row["name"], "experience": row["experience"]}
            self._add_record(row, "profile", 0, body)  # at 0, so that any edit here is later
        self._add_play()
        self._add_answers()
        offers = list(self._offers.values())
        return [CopyFile("The file", offers, {})] if offers else []

    def _start(self, row: Row) -> None:
        rules = Rules.from_data(json.loads(row["rules"] or "{}"))
        version, place = Version(row["version"], rules, row.get("purpose") or ""), row.get("place")
        body = details("playtest", row["name"], row["source"], day_in(row), place or "", version)
        opened = Event("opened", self._log.now(), body)
        self._offers[row["session"]] = CopyOffer(row["session"], [opened])

    def _offer(self, session: str) -> CopyOffer:
        return self._offers.setdefault(session, CopyOffer(session, []))

    def _add_record(self, row: Row, key: str, at: float, body: Row) -> None:
        record = Record(row["session"], row["player"] or "", key, at, body)
        self._offer(row["session"]).records.append(record)

    def _add_play(self) -> None:
        owners = {copied.copy_of(row["deal"]): row["session"] for row in self._rows["deals"]}
        events: defaultdict[str, list[Event]] = defaultdict(list)
        for table in ROW_TYPES:
            rows: defaultdict[str, list[Row]] = defaultdict(list)
            for row in self._rows[table]:
                rows[copied.copy_of(row["deal"])].append({c: row[c] for c in COLUMNS[table]})
            for stream, own in rows.items():
                body = {"table": table, "rows": own}
                events[stream].append(Event("copied", self._log.now(), body))
        for stream, own_events in events.items():
            check_own_ids(stream)
            info = StreamInfo(stream, "copy", owners.get(stream) or self._owner_here(stream), 0)
            self._offer(info.session).streams.append(WholeStream(info, own_events.copy))

    def _owner_here(self, stream: str) -> str:
        sql = "SELECT session FROM streams WHERE id IN (?, ?)"
        for (session,) in self._log.database.run(sql, stream, stream.removeprefix(copied.PREFIX)):
            return str(session)
        raise ValueError("Some rows belong to a deal that is not here: add deals.csv.")

    def _add_answers(self) -> None:
        responses: defaultdict[tuple[str, str], list[Row]] = defaultdict(list)
        for row in self._rows["answers"]:
            if row["deal"]:
                body = {"rating": row["rating"]}
                self._add_record(row, f"rating/{row['deal']}", row["at"] or 0, body)
            else:
                responses[row["session"], row["player"]].append(row)
        for rows in responses.values():
            response = {"sent": rows[0]["at"], "answers": list(map(_answer, rows))}
            self._add_record(rows[0], feedback.RESPONSE, self._log.now(), response)


def _answer(row: Row) -> Row:
    question = feedback.Question(row["topic"], row["kind"], row["question"])
    value = row["rating"] if row["kind"] == "rating" else row["text"] or ""
    scale = [int(end) for end in (row["scale"] or "1 to 5").split(" to ")]
    return feedback.as_given(question._asdict() | {"value": value}, row["given"], scale)
