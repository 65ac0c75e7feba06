"""Deals that are stored twice, because they came in whole streams from two places.

A sheet's deal duplicates any other deal of its playtest with the same number. Both stay stored,
and the frames count one.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from engine.words import counted
from playtests.importing.planning.deals import gaps_in
from playtests.importing.planning.plan import Question
from playtests.importing.planning.played import Played, difference
from playtests.importing.planning.playtest import Playtest
from sessions.session import DUPLICATES

Pairs = list[tuple[Played, Played]]
"""Each is a deal that was here, and one that has just arrived."""


@contextmanager
def arriving(playtest: Playtest, offered: Collection[str], file: str) -> Iterator[None]:
    """Pairs the deals that the block brings with their duplicates, and counts them."""
    were_here = {deal.id for deal in playtest.deals().values() if deal.is_finished}
    before = _counting(playtest)
    yield
    _pair(playtest, were_here, file)
    _share_facts(playtest)
    after, plan = _counting(playtest), playtest.plan
    gained = len(after) - len(before)
    plan.added["deal"] += max(gained, 0)
    plan.added["action"] += max(sum(d.actions for d in after) - sum(d.actions for d in before), 0)
    plan.known["deal"] += max(len(offered) - gained, 0)


def _counting(playtest: Playtest) -> list[Played]:
    duplicates = playtest.duplicates
    return [deal for deal in playtest.deals().values() if deal.id not in duplicates]


def _pair(playtest: Playtest, were_here: set[str], file: str) -> None:
    duplicates = dict(playtest.duplicates)
    ledgers = {ledger.id for ledger in playtest.ledgers()}
    by_tables = _by_tables(playtest, were_here)
    by_tables.sort(key=lambda pairs: bool(_disagreement(playtest, pairs)))  # those that agree first
    for candidates in by_tables:
        pairs = [(old, new) for old, new in candidates if not {old.id, new.id} & duplicates.keys()]
        if words := _disagreement(playtest, pairs):
            question = Question(
                f"{file} and {playtest.title} have {counted(len(pairs), 'deal')} with the same "
                "number. Are they the same deals?",
                words,
                yes="count each once",
                no="keep both, as two tables",
            )
            if not playtest.plan.ask(question):
                continue
        for old, new in pairs:
            gone, kept = (old, new) if _is_better(new, old, ledgers) else (new, old)
            duplicates[gone.id] = kept.id
    playtest.set_record(DUPLICATES, duplicates)


def _by_tables(playtest: Playtest, were_here: set[str]) -> list[Pairs]:
    """For each two tables of which one is a sheet, the deals that share a number."""
    deals = [deal for deal in playtest.deals().values() if deal.is_finished]
    if not any(deal.is_from_a_sheet for deal in deals):
        return []
    numbered: defaultdict[int, list[Played]] = defaultdict(list)
    for deal in deals:
        if deal.id in were_here:
            numbered[deal.number].append(deal)
    by_tables: defaultdict[tuple[str, str], Pairs] = defaultdict(list)
    for new in (deal for deal in deals if deal.id not in were_here):
        for old in numbered[new.number]:
            if old.is_from_a_sheet or new.is_from_a_sheet:
                by_tables[old.stream, new.stream].append((old, new))
    return list(by_tables.values())


def _disagreement(playtest: Playtest, pairs: Pairs) -> str | None:
    for old, new in pairs:
        if words := difference(old.known, new.known, playtest.players.name_of):
            return f"Deal {old.number} {words}."
    return None


def _is_better(new: Played, old: Played, ledgers: set[str]) -> bool:
    """Whether the new deal counts in place of the old.

    A deal that was played or recorded counts in place of a sheet's. Of two from sheets, the one
    with more actions does, or else the one that later sheets can still add to.
    """
    if new.is_from_a_sheet != old.is_from_a_sheet:
        return old.is_from_a_sheet
    if new.stream in ledgers and old.stream in ledgers:
        return False  # the old one is given all that the new one knows
    if new.actions != old.actions:
        return new.actions > old.actions
    return new.stream in ledgers


def _share_facts(playtest: Playtest) -> None:
    """What only the sheet that gives way knows passes to the one that counts."""
    if not playtest.duplicates:
        return
    ledgers = {ledger.id: ledger for ledger in playtest.ledgers()}
    listed = {id_: deal for id_, deal in playtest.deals().items() if deal.stream in ledgers}
    for gone, kept in playtest.duplicates.items():
        if gone in listed and kept in listed:
            counting = listed[kept]
            if gaps := gaps_in(counting.known, listed[gone].known):
                playtest.list_deal(ledgers[counting.stream], counting.number, gaps)
                playtest.plan.added["detail"] += len(gaps.keys() - {"actions"})
    playtest.write_deals()


def take_duplicates(playtest: Playtest, theirs: Mapping[str, str]) -> None:
    """Another copy has already settled these. Ours stand where the two differ."""
    if not theirs:
        return
    duplicates, here = dict(playtest.duplicates), playtest.deals().keys()
    counting = set(duplicates.values())
    for gone, kept in theirs.items():
        is_settled = gone in duplicates or kept in duplicates or gone in counting
        if gone != kept and {gone, kept} <= here and not is_settled:
            duplicates[gone] = kept
            counting.add(kept)
    playtest.set_record(DUPLICATES, duplicates)
