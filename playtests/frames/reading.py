"""Reading the log into frames."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import pandas as pd

from playtests.frames import cache, copied, personal
from playtests.frames.frames import Frames, versions_played
from playtests.frames.rows import MOMENTS, AnswerRow, SessionRow
from playtests.frames.tables import Tables, keeping, timestamps
from sessions.session import (
    DUPLICATES,
    PEOPLE_SOURCES,
    PLAY_STREAMS,
    Session,
    playtests_in,
    sources_named,
)
from sessions.store.log import Log
from sessions.store.settings import REVISIONS
from sessions.versions import Version, as_json, names_of, rules_in

_IDS = ["session", "group", "player", "target_player"]


def read_frames(log: Log, source: str | None = None) -> Frames:
    with collector_paused():
        frames = frames_of(log, playtests_in(log, sources_named(source)))
    return frames.where(source=source) if source in PEOPLE_SOURCES else frames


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
    read = " OR ".join((personal.IS_RATING, personal.IS_PROFILE, personal.IS_RESPONSE))
    records = f"SELECT count(*), total(at) FROM personal NOT INDEXED WHERE {read}"
    return (
        *log.database.run(streams, *kinds),
        *log.database.run(records),
        *map(log.settings.get, (REVISIONS, "erasures")),
    )


def frames_of(
    log: Log, sessions: Sequence[Session], at_hand: Sequence[cache.Replayed] = ()
) -> Frames:
    """Of playtests that are all people's, all simulations or all made up."""
    ids = {session.id for session in sessions}
    with log.transaction("DEFERRED"):
        streams = [info for info in log.streams(*PLAY_STREAMS) if info.session in ids]
        merged_ids = {old: new for old, new, _ in log.aliases.all()}
        duplicates = {deal for record in log.personal.find(DUPLICATES) for deal in record.body}
        players, answers = personal.players(log, ids), personal.answers(log, ids)
    tables = cache.read(log, sessions[0].source if sessions else "", streams, at_hand)
    tables = _each_deal_once(tables, duplicates)
    # With one set of categories for every frame's deals, a join is a lookup.
    deal_ids = pd.Index(tables["deals"]["deal"].astype("str").unique())
    for frame in tables.values():
        del frame["stream"]
        frame["deal"] = frame["deal"].cat.set_categories(deal_ids)
        for column in frame.columns.intersection(list(MOMENTS)):
            frame[column] = timestamps(frame[column])
        for column in frame.columns.intersection(_IDS):
            frame[column] = _translated(frame[column], merged_ids)
    about = pd.DataFrame(_session_rows(sessions), columns=SessionRow._fields, dtype="str")
    _name_versions(about, tables["deals"], answers)
    return Frames(
        sessions=about.assign(date=pd.to_datetime(about["date"]).astype("datetime64[s]")),
        players=players,
        answers=answers[list(AnswerRow._fields)],
        **tables,
    )


def _each_deal_once(tables: Tables, duplicates: set[str]) -> Tables:
    """A deal that came in by two ways counts once, and a copy gives way to its original."""
    streams = tables["deals"]["stream"].cat.categories
    copies = streams[streams.str.startswith(copied.PREFIX)]
    if not duplicates and copies.empty:
        return tables
    originals = tables["deals"].loc[~tables["deals"]["stream"].isin(copies), "deal"].tolist()

    def counts(rows: pd.DataFrame) -> "pd.Series[bool]":
        is_needless_copy = rows["stream"].isin(copies) & rows["deal"].isin(originals)
        return ~is_needless_copy & ~rows["deal"].isin(duplicates)

    return keeping(tables, counts)


def _translated(ids: "pd.Series[Any]", merged_ids: Mapping[str, str]) -> "pd.Series[Any]":
    """A playtest or a player that was merged goes by the id of the one that took it in."""
    merged = ids.cat.categories.intersection(list(merged_ids))
    if merged.empty:
        return ids
    return ids.astype("str").replace({old: merged_ids[old] for old in merged}).astype("category")


def _session_rows(sessions: Sequence[Session]) -> list[SessionRow]:
    # Thousands of playtests share a few sets of rules, and an id is far quicker than their hash.
    distinct = {id(each.version.rules): each.version.rules for each in sessions}
    stored = {key: as_json(rules) for key, rules in distinct.items()}
    return [
        SessionRow(
            each.id,
            each.name,
            each.day.isoformat() if each.day else None,
            each.place or None,
            each.source,
            each.version.name,
            stored[id(each.version.rules)],
            each.version.note or None,
        )
        for each in sessions
    ]


def _name_versions(sessions: pd.DataFrame, deals: pd.DataFrame, answers: pd.DataFrame) -> None:
    """Give each deal and answer the one name of its rules."""
    stored = deals["rules"].astype("str").fillna("{}")
    normalised = {text: as_json(rules_in(text)) for text in stored.unique()}
    deals["rules"] = stored.map(normalised).astype("category")
    given = pd.concat([each[["version", "rules"]].drop_duplicates() for each in (sessions, deals)])
    names = names_of(Version(name, rules_in(text)) for name, text in given.to_numpy())
    name_of = {text: names[rules_in(text)] for text in given["rules"]}
    deals["version"] = deals["rules"].map(name_of).astype("str").astype("category")
    planned = sessions.set_index("session")["rules"].map(name_of)
    of_playtest = planned.to_dict() | versions_played(deals).to_dict()
    of_deal = dict(zip(deals["deal"].tolist(), deals["version"].tolist(), strict=True))
    version = answers["deal"].map(of_deal).astype("str").fillna(answers["session"].map(of_playtest))
    answers["version"] = version
