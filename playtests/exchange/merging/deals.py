"""Deals from sheets: gaps are filled, nothing stored is changed, and twins count once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from engine.words import counted, listed
from playtests.exchange.merging.night import Night
from playtests.exchange.merging.played import Played
from playtests.exchange.report import Doubt
from playtests.frames.ledger import Known, Ledger
from sessions.session import TWINS
from sessions.store.masking import MASK, with_notes

SAME_SECONDS = 1.0
"""9:10 and 9.17 minutes are one length, rounded in two ways."""
_WORDS = {
    "seconds": "a length of {}",
    "players": "{} players",
    "winners": "{} as its winner",
    "first": "{} as first to act",
    "notes": "the note {}",
}
_ERASED = "someone erased"
"""Who may have been anyone."""
_PEOPLE = ("winners", "first", "people", "chairs")
Row = tuple[int, int, Known]
"""Its number in the sheet, its deal's, and what it says."""


def merge_deals(night: Night, sheet: str, rows: Iterable[Row], into: Ledger | None = None) -> None:
    report, ledgers = night.report, [into] if into else night.ledgers()
    elsewhere: defaultdict[int, list[Played]] = defaultdict(list)
    for _, deal in night.played(with_ledgers=False).values() if not into else ():
        if deal.finished:
            elsewhere[deal.number].append(deal)
    first, twins, fresh = None, night.twins, defaultdict[Ledger, dict[int, Known]](dict)
    for row, number, known in rows:
        if mask := night.people.mask:
            known = with_notes(known, mask)
        homes = [each for each in ledgers if number in each.deals or number in fresh[each]]
        if not homes and number not in elsewhere:
            first = first or (ledgers[0] if ledgers else night.new_ledger())
            ledgers, fresh[first][number] = ledgers or [first], known
            _check_chairs(sheet, row, known)
            report.added["deal"] += 1
            report.added["action"] += len(known.get("actions", ()))
            continue
        homes.sort(key=lambda each: f"{each.id}-{number}" in twins)
        stored = [each.deals.get(number, {}) | fresh[each].get(number, {}) for each in homes]
        stored += map(_facts, elsewhere.get(number, ()))
        differences = [difference(night, each, known) for each in stored]
        if all(differences):
            where = f"{sheet}, row {row}" if row else sheet
            report.conflicts.append(f"{where}: deal {number} of {night.title} {differences[0]}.")
            continue
        place = differences.index(None)
        gaps = {key: value for key, value in known.items() if key not in stored[place]}
        if gaps and place < len(homes):
            _check_chairs(sheet, row, stored[place] | gaps)
            fresh[homes[place]][number] = fresh[homes[place]].get(number, {}) | gaps
            report.added["action"] += len(gaps.get("actions", ()))
            report.added["detail"] += len(gaps.keys() - {"actions"})
        else:
            which = homes[place].id if place < len(homes) else place, number
            report.known["deal"] += which not in night.seen_again
            night.seen_again.add(which)
    for ledger, deals in fresh.items():
        night.enter(ledger, deals)


def _facts(deal: Played) -> Known:
    return {key: getattr(deal, key) for key in ("seconds", "players") if getattr(deal, key)}


def difference(night: Night, stored: Known, known: Known) -> str | None:
    for key, new in known.items():
        old: Any = stored.get(key, new)
        if old == new:
            continue
        if key == "notes" and MASK in old + new:
            continue
        if key == "seconds" and abs(old - new) <= SAME_SECONDS:
            continue
        if key == "actions":
            moves = [[_in_words(night, key, move) for move in each] for each in (old, new)]
            if len(old) != len(new):
                return f"is stored with {counted(len(old), 'action')}, not {len(new)}"
            for place, (was, now) in enumerate(zip(*moves, strict=True), 1):
                if was != now and _ERASED not in was + now:
                    return f"is stored with “{was}” as action {place}, not “{now}”"
            continue
        was, now = _in_words(night, key, old), _in_words(night, key, new)
        if was != now and _ERASED not in was + now:
            return f"is stored with {_WORDS.get(key, '{} at the table').format(was)}, not {now}"
    return None


def _in_words(night: Night, key: str, value: Any) -> str:
    def person(each: int | str | None) -> str:
        if isinstance(each, str):
            return night.people.name_of(each) or _ERASED
        return f"chair {each}" if each else "nobody"

    if key == "actions":
        parts = {k: person(v) if k in ("seat", "target") else v for k, v in sorted(value.items())}
        return ", ".join([parts.pop("action"), *(f"{k} {v}" for k, v in parts.items())])
    if key == "seconds":
        return "{}:{:02}".format(*divmod(round(value), 60))
    if key in _PEOPLE:
        names = list(map(person, value if isinstance(value, list) else [value]))
        return listed(names if key == "chairs" else sorted(names)) or "nobody"
    return f"“{value[:60]}”" if key == "notes" else str(value)


def _check_chairs(sheet: str, row: int, deal: Known) -> None:
    if not (players := deal.get("players")):
        return
    named = [*deal.get("winners", ()), deal.get("first")]
    for move in deal.get("actions", ()):
        named += move.get("seat"), move.get("target")
    for each in named:
        if isinstance(each, int) and each > players:
            where = f"{sheet}, row {row}" if row else sheet
            raise ValueError(f"{where}: chair {each} is named in a deal of {players} players.")


@contextmanager
def arrivals(night: Night, offered: set[str], where: str) -> Iterator[None]:
    """Counts the deals that the block brings in whole streams, and pairs them with their twins."""
    before = {deal.id for _, deal in night.played().values() if deal.finished}
    old = _counting(night)
    counts = night.report.added["deal"], night.report.known["deal"], night.report.added["action"]
    yield
    after, report = night.played(), night.report
    _pair_twins(night, after, after.keys() - before, where)
    _fill_twins(night, after)
    new = _counting(night)
    gained, moves = len(new) - len(old), sum(d.actions for d in new) - sum(d.actions for d in old)
    report.added["deal"], report.added["action"] = counts[0] + gained, counts[2] + max(moves, 0)
    report.known["deal"] = counts[1] + max(len(offered) - gained, 0)


def _counting(night: Night) -> list[Played]:
    twins = night.twins
    return [deal for _, deal in night.played().values() if deal.id not in twins]


def _pair_twins(
    night: Night, played: dict[str, tuple[str, Played]], new: set[str], where: str
) -> None:
    """A sheet's deal is the same as another deal of that night with its number, if they agree."""
    tables: defaultdict[str, dict[int, Played]] = defaultdict(dict)
    twins = dict(night.twins)
    for stream, deal in played.values():
        if deal.finished:
            tables[stream][deal.number] = deal
    sheets = [s for s, deals in tables.items() if any(d.from_sheet for d in deals.values())]
    ledgers = {ledger.id: ledger for ledger in night.ledgers()}

    def known(stream: str, deal: Played) -> Known:
        return ledgers[stream].deals[deal.number] if stream in ledgers else _facts(deal)

    couples = [(a, b) for a in sheets for b in tables if b not in sheets[: sheets.index(a) + 1]]
    for is_asking in (False, True):  # those that agree find each other first
        for a, b in couples:
            pairs = [
                (one, other)
                for number, one in tables[a].items()
                if (other := tables[b].get(number))
                and (one.id in new) != (other.id in new)
                and not {one.id, other.id} & twins.keys()
            ]
            found = ((x.number, difference(night, known(a, x), known(b, y))) for x, y in pairs)
            clash = next((f"Deal {n} {words}." for n, words in found if words), None)
            if clash and not (is_asking and night.report.ask(_doubt(night, where, pairs, clash))):
                continue
            for one, other in pairs:
                both = a in ledgers and b in ledgers
                rank = [
                    (not d.from_sheet, 0 if both else d.actions, s in ledgers, d.id not in new)
                    for s, d in ((a, one), (b, other))
                ]
                gone, kept = (one, other) if rank[0] < rank[1] else (other, one)
                twins[gone.id] = kept.id
    night.set_note(TWINS, twins)


def _doubt(night: Night, where: str, pairs: list[Any], clash: str) -> Doubt:
    return Doubt(
        f"{where} and {night.title} have {counted(len(pairs), 'deal')} with the same number. "
        "Are they the same deals?",
        clash,
        "count each once",
        "keep both, as two tables",
    )


def _fill_twins(night: Night, played: dict[str, tuple[str, Played]]) -> None:
    """What only the sheet that gives way knows passes to the one that counts."""
    ledgers = {ledger.id: ledger for ledger in night.ledgers()}
    gaps: defaultdict[str, dict[int, Known]] = defaultdict(dict)
    for gone, kept in night.twins.items():
        if gone not in played or kept not in played:  # a recorder has undone it
            continue
        (source, deal), (target, _) = played[gone], played[kept]
        if source in ledgers and target in ledgers:
            theirs, ours = (ledgers[each].deals[deal.number] for each in (source, target))
            if missing := {key: value for key, value in theirs.items() if key not in ours}:
                gaps[target][deal.number] = missing
                night.report.added["detail"] += len(missing.keys() - {"actions"})
    for target, deals in gaps.items():
        night.enter(ledgers[target], deals)


def take_twins(night: Night, theirs: Mapping[str, str]) -> None:
    """Another copy has already settled these. Ours stand where the two differ."""
    twins, here = dict(night.twins), night.played().keys()
    kept_here = set(twins.values())
    for gone, kept in theirs.items():
        is_settled = gone in twins or kept in twins or gone in kept_here
        if gone != kept and {gone, kept} <= here and not is_settled:
            twins[gone] = kept
            kept_here.add(kept)
    night.set_note(TWINS, twins)
