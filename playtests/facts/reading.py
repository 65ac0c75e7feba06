"""Reading the log into frames."""

from collections.abc import Sequence
from dataclasses import asdict
from json import loads
from typing import Any

import numpy as np
import pandas as pd

from engine.trinity import Rules
from playtests import feedback
from playtests.facts import copied
from playtests.facts.cache import packed
from playtests.facts.columns import unpack
from playtests.facts.frames import Frames
from playtests.facts.rows import ALL_ROW_TYPES, MOMENTS, PlayerRow, SessionRow
from playtests.session import PEOPLE_SOURCES, PLAY_STREAMS, Session, playtests_in, sources_named
from playtests.store.log import Log
from playtests.store.personal import to_json
from playtests.versions import Version


def read_frames(log: Log, source: str | None = None) -> Frames:
    with log.transaction("DEFERRED"):
        frames = frames_of(log, playtests_in(log, sources_named(source)))
    if source in PEOPLE_SOURCES:
        frames = frames.where(source=source)
    _tell_versions_apart(frames.deals)
    return frames


def fingerprint(log: Log) -> tuple[object, ...]:
    """Changes when the frames would, and is far quicker to get."""
    kinds = ("playtest", *PLAY_STREAMS)
    streams = (
        f"SELECT count(*), sum(head) FROM streams WHERE kind IN ({', '.join('?' * len(kinds))})"
    )
    records = (
        "SELECT count(*), max(at) FROM personal "
        "WHERE key IN ('profile', ?) OR key BETWEEN 'rating/' AND 'rating0'"
    )
    return *log.database.run(streams, *kinds), *log.database.run(records, feedback.RESPONSE)


def frames_of(log: Log, sessions: Sequence[Session], keep: bool = True) -> Frames:
    ids = {session.id for session in sessions}
    streams = [info for info in log.streams(*PLAY_STREAMS) if info.session in ids]
    superseded = {copied.PREFIX + info.id for info in streams}
    frames = unpack(packed(log, [info for info in streams if info.id not in superseded], keep))
    rows: dict[str, list[Any]] = {
        "sessions": [_session_row(session) for session in sessions],
        "players": [
            PlayerRow(each.session, each.player, each.body["name"], each.body["experience"])
            for each in log.personal.find("profile")
            if each.session in ids
        ],
        "answers": [row for row in feedback.answer_rows(log) if row.session in ids],
    }
    for name, found in rows.items():
        columns = ALL_ROW_TYPES[name]._fields  # type: ignore[attr-defined]
        kinds = {column: float if column in ("rating", "at") else "str" for column in columns}
        frames[name] = pd.DataFrame(found, columns=columns).astype(kinds)
    frames["sessions"]["date"] = pd.to_datetime(frames["sessions"]["date"]).astype("datetime64[s]")
    for frame in frames.values():
        for column in frame.columns.intersection(list(MOMENTS)):
            frame[column] = _timestamps(frame[column])
    return Frames(**frames)


def _timestamps(seconds: "pd.Series[float]") -> "pd.Series[Any]":
    milliseconds = np.round(seconds.to_numpy() * 1000).astype("datetime64[ms]")
    return pd.Series(pd.DatetimeIndex(milliseconds, tz="UTC"))


def _session_row(session: Session) -> SessionRow:
    version = session.version
    return SessionRow(
        session.id,
        session.name,
        session.day.isoformat() if session.day else None,
        session.place or None,
        session.source,
        version.name,
        to_json(asdict(version.rules)),
        version.note or None,
    )


def _tell_versions_apart(deals: pd.DataFrame) -> None:
    """Two groups may have given one name to different rules, whose results must not mix."""
    kinds = deals[["version", "rules"]].drop_duplicates()
    clashes = kinds[kinds["version"].duplicated(keep=False)]
    if clashes.empty:
        return
    names = deals["version"].astype("str")
    for name, rules in clashes.itertuples(index=False):
        these = (deals["version"] == name) & (deals["rules"] == rules)
        names[these] = f"{name} ({Version.of(Rules(**loads(rules))).name})"
    deals["version"] = names.astype("category")
