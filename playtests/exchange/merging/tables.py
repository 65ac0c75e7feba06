"""Merging our own tidy tables into the log, by the ids that they carry."""

import json
from collections import defaultdict
from datetime import datetime
from functools import partial
from typing import Any

from engine.trinity import Rules
from playtests import feedback
from playtests.erasing import labels_of
from playtests.exchange.merging.deals import arrivals
from playtests.exchange.merging.matching import Matcher, Offer
from playtests.exchange.merging.night import Night
from playtests.exchange.merging.people import PROFILE
from playtests.exchange.merging.responses import Response, Responses
from playtests.exchange.own_rows import COLUMNS
from playtests.frames import copied
from playtests.frames.replaying import rows_of
from playtests.frames.rows import MOMENTS, ROW_TYPES
from sessions.session import PLAY_STREAMS, day_in, details
from sessions.store.log import Event
from sessions.store.masking import with_notes
from sessions.store.personal import Record
from sessions.versions import Version

Rows = list[dict[str, Any]]
Tables = defaultdict[str, Rows]
_NOT_COMPARED = ("version", "notes", "note", "session", "group", "player", "target_player")
"""An export may have told versions apart or masked names, and either copy may have merged ids."""


class TableMerger:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher, self._report, self._draft = matcher, matcher.report, matcher.draft

    def take(self, tables: Tables) -> None:
        about = {row["session"]: row for row in tables["sessions"]}
        for row in tables["deals"]:
            own = {"name": row["playtest"] or "Imported", "date": row["date"]}
            if row["session"] not in about and not self._matcher.find(row["session"]):
                about[row["session"]] = row | own
        nights, own_rows = [], self._by_playtest(tables)
        for playtest in dict.fromkeys((*about, *own_rows)):
            rows = own_rows[playtest]
            if playtest in about:
                night = self._night(about[playtest], rows)
            elif (night := self._matcher.find(playtest)) is None:
                raise ValueError(
                    "Some rows belong to a playtest that is not here: add sessions.csv."
                )
            nights += [(night, playtest, rows)] if night else []
        stored = self._stored([night for night, _, _ in nights], tables)
        for night, playtest, rows in nights:
            self._players(night, rows["players"], is_its_own=night.id == playtest)
            self._play(night, rows, stored)
            self._answers(night, rows["answers"])
        self._matcher.next_file()

    def _by_playtest(self, tables: Tables) -> defaultdict[str, Tables]:
        found: defaultdict[str, Tables] = defaultdict(lambda: defaultdict(list))
        owners = {row["deal"]: row["session"] for row in tables["deals"]}
        for table in ("players", *ROW_TYPES, "answers"):
            for row in tables[table]:
                if "session" not in row and row["deal"] not in owners:
                    owners[row["deal"]] = self._owner(table, row["deal"])
                found[row.get("session") or owners[row["deal"]]][table].append(row)
        return found

    def _owner(self, table: str, deal: str) -> str:
        stream = copied.copy_of(deal)
        if info := self._draft.stream(stream) or self._draft.stream(
            stream.removeprefix(copied.PREFIX)
        ):
            return info.session
        raise ValueError(f"Some {table} belong to a deal that is not here: add deals.csv.")

    def _night(self, row: dict[str, Any], rows: Tables) -> Night | None:
        rules = Rules.from_data(json.loads(row["rules"] or "{}"))
        version, place = Version(row["version"], rules, row.get("purpose") or ""), row.get("place")
        body = details("playtest", row["name"], row["source"], day_in(row), place or "", version)
        events = [Event("opened", self._draft.now, body)]
        night = self._matcher.for_copy(
            [row["session"]], events, labels_of(events), partial(_offer, rows)
        )
        if night and place and not night.session.place:
            night.edit(place=place)
        return night

    def _players(self, night: Night, rows: Rows, is_its_own: bool) -> None:
        """Tables do not say when a name was typed, so any edit made here outranks theirs."""
        people = night.people
        people.expect(row["player"] for row in rows)
        for row in rows:
            known = people.name_of(row["player"])
            if name := row["name"] or known or (is_its_own and people.placeholder()):
                body = {"name": name, "experience": row["experience"]}
                people.take(Record(night.id, row["player"], PROFILE, 0, body))

    def _stored(self, nights: list[Night], tables: Tables) -> dict[tuple[str, str], Rows]:
        """By table and deal, the stored rows of the deals that are on offer."""
        draft, wanted = self._draft, {row["deal"] for t in ROW_TYPES for row in tables[t]}
        unique = {night.id: night for night in nights}
        streams = [i for night in unique for i in draft.streams(night) if i.kind in PLAY_STREAMS]
        streams.sort(key=lambda info: info.kind != "copy")  # so that an original replaces its copy
        found: dict[tuple[str, str], Rows] = {}
        for info in streams:
            stored = rows_of(info, draft.events(info.id))
            for table in ROW_TYPES:
                rows = (row._asdict() for row in getattr(stored, table) if row.deal in wanted)
                known = [{c: None if v != v else v for c, v in row.items()} for row in rows]
                found |= {(table, deal): own for deal, own in _grouped(known, "deal").items()}
        return found

    def _play(self, night: Night, rows: Tables, stored: dict[tuple[str, str], Rows]) -> None:
        offered, here = {row["deal"] for row in rows["deals"]}, night.played().keys()
        fresh: defaultdict[tuple[str, str], Rows] = defaultdict(list)
        for table in ROW_TYPES:
            for deal, given in _grouped(rows[table], "deal").items():
                if deal not in offered and deal not in here:
                    raise ValueError(
                        f"Some {table} belong to a deal that is not here: add deals.csv."
                    )
                if (table, deal) not in stored:
                    own = [{column: row[column] for column in COLUMNS[table]} for row in given]
                    own = with_notes(own, night.people.mask or str)
                    fresh[copied.copy_of(deal), table] += own
                elif words := _difference(table, stored[table, deal], given):
                    number = (
                        night.played()[deal][1].number if len(self._report.conflicts) < 20 else ""
                    )
                    self._report.conflicts.append(
                        f"Deal {number} of {night.title} is stored {words}."
                    )
        with arrivals(night, offered, "The file"):
            for (stream, table), added in fresh.items():
                info = self._draft.stream(stream) or self._draft.create(stream, "copy", night.id)
                self._draft.add_event(info, "copied", {"table": table, "rows": added})

    def _answers(self, night: Night, rows: Rows) -> None:
        draft = self._draft
        for row in rows:
            if row["deal"]:
                key, body = f"rating/{row['deal']}", {"rating": row["rating"]}
                night.rate(Record(night.id, row["player"] or "", key, row["at"] or 0, body))
        incoming = [
            Response("answers", None, player and draft.current(player), body, draft.now)
            for player, body in _responses(rows).items()
        ]
        Responses(night, from_sheet=False).take(incoming)


def _grouped(rows: Rows, column: str) -> dict[str, Rows]:
    grouped: defaultdict[str, Rows] = defaultdict(list)
    for row in rows:
        grouped[row[column]].append(row)
    return grouped


def _responses(rows: Rows) -> dict[str, dict[str, Any]]:
    by_player = _grouped([row for row in rows if not row["deal"]], "player")
    return {
        player: {"sent": given[0]["at"], "answers": list(map(_answer, given))}
        for player, given in by_player.items()
    }


def _answer(row: dict[str, Any]) -> dict[str, Any]:
    question = feedback.Question(row["topic"], row["kind"], row["question"])
    value = row["rating"] if row["kind"] == "rating" else row["text"] or ""
    scale = [int(end) for end in (row["scale"] or "1 to 5").split(" to ")]
    return feedback.as_given(question._asdict() | {"value": value}, row["given"], scale)


def _offer(rows: Tables) -> Offer:
    seconds = {row["number"]: row["seconds"] for row in rows["deals"] if row["seconds"]}
    return Offer(seconds, list(_responses(rows["answers"]).values()))


def _difference(table: str, stored: Rows, given: Rows) -> str | None:
    """A cell that one side leaves empty is no conflict: later releases fill more of them."""
    if len(stored) != len(given):
        return f"with {len(stored)} rows of {table}, not {len(given)}"
    for column in COLUMNS[table].keys() - _NOT_COMPARED:
        was, now = ([_plain(column, row[column]) for row in each] for each in (stored, given))
        if was != now and None not in (*was, *now) and sorted(was) != sorted(now):
            old, new = next((a, b) for a, b in zip(was, now, strict=True) if a != b)
            return f"with {old} as its {column} in {table}, not {new}"
    return None


def _plain(column: str, value: Any) -> Any:
    if column in MOMENTS and isinstance(value, str):
        value = datetime.fromisoformat(value).timestamp()
    return round(value, 3) if isinstance(value, float) else value
