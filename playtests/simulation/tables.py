"""Simulated tables, saved in the log as they finish."""

from collections.abc import Mapping, Sequence
from itertools import product

from engine.errors import require_whole
from engine.game import Bot
from engine.trinity.rules import MAX_PLAYERS
from playtests.frames import cache
from playtests.frames.frames import Frames
from playtests.frames.reading import frames_of
from playtests.simulation.batches import TableBatch
from playtests.simulation.running import Runner, split
from sessions.session import Session
from sessions.store.log import Log, StreamInfo
from sessions.tables.table import opening
from sessions.versions import Version

MOST_DEALS = 1_000_000


def simulate(
    log: Log,
    runner: Runner,
    versions: Sequence[Version],
    players: Sequence[int],
    bots: Mapping[str, Bot],
    deals: int,
    seed: int,
) -> Frames:
    """``deals`` for each version and table size. A cancelled run keeps what it had finished."""
    if not (versions and players and bots):
        raise ValueError("Choose at least one rules version, one number of players and one bot.")
    require_whole("The number of deals", deals, 1, MOST_DEALS)
    for count in players:
        require_whole("The number of players", count, 2, MAX_PLAYERS)
    sessions = [
        Session.open(log, "playtest", f"Bots, seed {seed}", source="simulation", version=version)
        for version in dict.fromkeys(versions)
    ]
    # Versions take turns, so that a run that is cut short has treated them alike.
    work = product(split(deals, bots.values()), sessions, dict.fromkeys(players))
    batches = [
        TableBatch(opening(session, session.version.rules, []), bots, count, seed, some, log.now())
        for some, session, count in work
    ]
    try:
        for batch, (stream, events, packed) in runner.run(batches):
            session = batch.opening["session"]
            log.create(stream, "trinity", session, events)
            cache.remember(log, {StreamInfo(stream, "trinity", session, len(events)): packed})
    finally:
        if unplayed := [session.id for session in sessions if not session.is_played]:
            log.erase(*unplayed)
    return frames_of(log, [session for session in sessions if session.exists])
