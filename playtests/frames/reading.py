"""Reading the log into frames."""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import pandas as pd

from playtests.frames import personal
from playtests.frames.cache import packed
from playtests.frames.frames import Frames, assembled
from playtests.frames.packing import Packed
from playtests.frames.rows import MOMENTS, SessionRow
from playtests.frames.sameness import each_deal_once, translate_ids
from playtests.frames.unpacking import Unpacker, timestamps
from sessions.session import PEOPLE_SOURCES, PLAY_STREAMS, Session, playtests_in, sources_named
from sessions.store.log import Log, StreamInfo
from sessions.store.settings import REVISIONS
from sessions.versions import Version, as_json, rules_in

_STREAMS_AT_ONCE = 200


def read_frames(log: Log, source: str | None = None, lazily: bool = False) -> Frames:
    """With ``lazily``, what a first look does not need is read later: the log must stay open."""
    with log.transaction("DEFERRED"), collector_paused():
        frames = frames_of(log, playtests_in(log, sources_named(source)), lazily=lazily)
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
    read = " OR ".join((personal.IS_RATING, personal.IS_PROFILE, personal.IS_RESPONSE))
    records = f"SELECT count(*), total(at) FROM personal NOT INDEXED WHERE {read}"
    return (
        *log.database.run(streams, *kinds),
        *log.database.run(records),
        *map(log.settings.get, (REVISIONS, "erasures")),
    )


def frames_of(
    log: Log, sessions: Sequence[Session], keep: bool = True, lazily: bool = False
) -> Frames:
    ids = {session.id for session in sessions}
    streams = [info for info in log.streams(*PLAY_STREAMS) if info.session in ids]
    current = {old: new for old, new, _ in log.aliases.all()}
    briefs = each_deal_once(log, streams, packed(log, streams, keep, moves=False))
    unpacker = Unpacker(briefs)

    def unpacked(name: str, blobs: Iterable[bytes]) -> pd.DataFrame:
        frame = translate_ids(unpacker.frame(name, blobs), current)
        if (is_gone := frame["deal"].isna()).any():  # a merge was taken back since the first read
            frame = frame[~is_gone]
        moments = frame.columns.intersection(list(MOMENTS))
        return frame.assign(**{each: timestamps(frame[each].to_numpy()) for each in moments})

    def brief(name: str) -> pd.DataFrame:
        return unpacked(name, (getattr(each, name) for each in briefs))

    parts: dict[str, Callable[[], pd.DataFrame]] = {
        "players": lambda: personal.players(log, ids),
        "actions": lambda: unpacked("actions", _moves(log, streams, keep)),
    }
    about = pd.DataFrame(_session_rows(sessions), columns=SessionRow._fields, dtype="str")
    return assembled(
        brief("tallies"),
        answers=personal.answers(log, ids, lazily),
        sessions=about.assign(date=pd.to_datetime(about["date"]).astype("datetime64[s]")),
        **{name: read if lazily else read() for name, read in parts.items()},
        **{name: brief(name) for name in ("deals", "seats", "rounds", "stamps")},
    )


def _moves(log: Log, streams: Sequence[StreamInfo], keep: bool) -> Iterator[bytes]:
    """A playtest's streams are read together, as one's deals may give way to another's."""
    of_session: defaultdict[str, list[StreamInfo]] = defaultdict(list)
    for info in streams:
        of_session[info.session].append(info)
    waiting: dict[StreamInfo, Packed] = {}
    for place, info in enumerate(streams):
        if info not in waiting:
            sessions = {each.session for each in streams[place : place + _STREAMS_AT_ONCE]}
            some = [each for session in sessions for each in of_session.pop(session, ())]
            waiting |= zip(some, each_deal_once(log, some, packed(log, some, keep)), strict=True)
        yield waiting.pop(info).actions


def _session_rows(sessions: Sequence[Session]) -> list[SessionRow]:
    shared = {
        id(each.version.rules): each.version.rules for each in sessions
    }  # quicker than a hash
    stored = {key: as_json(rules) for key, rules in shared.items()}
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
