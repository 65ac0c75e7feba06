"""Reading the log into frames."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

from playtests import feedback
from playtests.frames.cache import packed
from playtests.frames.frames import Frames
from playtests.frames.packing import unpack
from playtests.frames.rows import ALL_ROW_TYPES, MOMENTS, PlayerRow, SessionRow
from playtests.frames.sameness import each_deal_once, translate_ids
from sessions.session import PEOPLE_SOURCES, PLAY_STREAMS, Session, playtests_in, sources_named
from sessions.store.log import Log
from sessions.store.settings import REVISIONS
from sessions.versions import Version, as_json, rules_in


def read_frames(log: Log, source: str | None = None) -> Frames:
    with log.transaction("DEFERRED"), collector_paused():
        frames = frames_of(log, playtests_in(log, sources_named(source)))
    if source in PEOPLE_SOURCES:
        frames = frames.where(source=source)
    _tell_versions_apart(frames.deals)
    return frames


@contextmanager
def collector_paused() -> Iterator[None]:
    """A big log makes millions of small objects, and no cycles for the collector to find."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def fingerprint(log: Log) -> tuple[object, ...]:
    """Changes when the frames would, and is far quicker to get."""
    kinds = ("playtest", *PLAY_STREAMS)
    streams = (
        f"SELECT count(*), sum(head) FROM streams WHERE kind IN ({', '.join('?' * len(kinds))})"
    )
    records = "SELECT count(*), max(at) FROM personal WHERE key BETWEEN ? AND ?"
    keys = (("profile",) * 2, (feedback.RESPONSE,) * 2, ("rating/", "rating0"))
    counts = [log.database.run(records, *each)[0] for each in keys]
    return (
        *log.database.run(streams, *kinds),
        *counts,
        *map(log.settings.get, (REVISIONS, "erasures")),
    )


def frames_of(log: Log, sessions: Sequence[Session], keep: bool = True) -> Frames:
    ids = {session.id for session in sessions}
    streams = [info for info in log.streams(*PLAY_STREAMS) if info.session in ids]
    frames = unpack(each_deal_once(log, streams, packed(log, streams, keep)))
    translate_ids(frames, {old: new for old, new, _ in log.aliases.all()})
    rows: dict[str, Any] = {
        "sessions": [_session_row(session) for session in sessions],
        "players": [
            PlayerRow(each.session, each.player, each.body["name"], each.body["experience"])
            for each in log.personal.find("profile")
        ],
        "answers": feedback.answer_columns(log),
    }
    for name, found in rows.items():
        columns = ALL_ROW_TYPES[name]._fields  # type: ignore[attr-defined]
        kinds = {column: float if column in ("rating", "at") else "str" for column in columns}
        frame = pd.DataFrame(found, columns=columns, dtype=object).astype(kinds)
        frames[name] = frame[frame["session"].isin(ids)].reset_index(drop=True)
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
        as_json(version.rules),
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
        names[these] = f"{name} ({Version.of(rules_in(rules)).name})"
    deals["version"] = names.astype("category")
