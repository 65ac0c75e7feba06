"""Simulated tables, saved in the log as they finish."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from zlib import crc32

from engine.errors import require_whole
from engine.game import Bot
from playtests.frames import cache
from playtests.frames.frames import Frames
from playtests.frames.reading import frames_of
from playtests.simulation.batches import TableBatch
from playtests.simulation.running import Runner, split
from sessions.session import Session, playtests_in
from sessions.store.log import Log
from sessions.tables.table import opening
from sessions.text import TITLE_LENGTH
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
    """``deals`` for each version and table size. A cancelled run keeps what it had finished.

    It replaces an earlier run of the same seed, rules, size and bots, whose deals it repeats.
    """
    if not (versions and players and bots):
        raise ValueError("Choose at least one rules version, one number of players and one bot.")
    require_whole("The number of deals", deals, 1, MOST_DEALS)
    distinct = {version.rules: version for version in reversed(versions)}
    tables = list(product(reversed(distinct.values()), dict.fromkeys(players)))
    for version, count in tables:
        _require_playable(version, count)
    runs = {_open(log, version, count, bots, seed): count for version, count in tables}
    # Versions take turns, so that a run that is cut short has treated them alike.
    batches = [
        TableBatch(opening(run, run.version.rules, []), bots, runs[run], seed, some, log.now())
        for some, run in product(split(deals, bots.values()), runs)
    ]
    replayed = []
    try:
        for batch, (stream, events, rows) in runner.run(batches):
            log.create(stream, "trinity", batch.opening["session"], events)
            replayed.append(cache.Replayed({stream: len(events)}, rows))
    finally:
        played = [run for run in runs if run.is_played]
        unwanted = [run for run in runs if run not in played] + _repeated_by(log, played)
        if unwanted:
            cache.erase_playtests(log, *(run.id for run in unwanted))
    return frames_of(log, played, replayed)


def _require_playable(version: Version, players: int) -> None:
    try:
        version.rules.require_playable(players)
    except ValueError as error:
        raise ValueError(f"{version.name}: {error}") from None


def _open(log: Log, version: Version, players: int, bots: Iterable[str], seed: int) -> Session:
    lineup = f"Tables of {players}: {', '.join(bots)}"
    if len(lineup) > TITLE_LENGTH:
        lineup = f"{lineup[: TITLE_LENGTH - 10]}… {crc32(lineup.encode()):08x}"
    name = f"Bots, seed {seed}"
    return Session.open(log, "playtest", name, source="simulation", place=lineup, version=version)


def _repeated_by(log: Log, runs: Sequence[Session]) -> list[Session]:
    ids, plans = {run.id for run in runs}, {(r.name, r.place, r.version.rules) for r in runs}
    earlier = (run for run in playtests_in(log, ["simulation"]) if run.id not in ids)
    return [run for run in earlier if (run.name, run.place, run.version.rules) in plans]
