"""A sheet's deals. One is the same as a stored deal with its number, and may fill its gaps."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import partial
from typing import Any

from engine.trinity import Rules
from playtests.frames.ledger import Known, Ledger
from playtests.importing.offers import DealRow, SheetFile
from playtests.importing.planning.corrections import Comparison, Difference
from playtests.importing.planning.finding import Finder
from playtests.importing.planning.played import Played, difference
from playtests.importing.planning.playtest import Playtest
from playtests.importing.reading import values
from sessions.store.masking import with_notes
from sessions.versions import Version


class SheetDeals:
    def __init__(self, finder: Finder, sheet: SheetFile, comparison: Comparison) -> None:
        self._finder, self._plan, self._sheet, self._comparison = (
            finder,
            finder.plan,
            sheet,
            comparison,
        )
        self.strange_actions: Counter[str] = Counter()
        """Those that a deal's rules lack."""

    def take(self, playtest: Playtest, rows: list[DealRow]) -> None:
        recorded: defaultdict[int, list[Played]] = defaultdict(list)
        for deal in playtest.whole_deals() if rows else ():
            if deal.is_finished:
                recorded[deal.number].append(deal)
        ledgers, ledger_of = playtest.ledgers(), dict[str | None, Ledger]()
        for row in rows:
            where = self._comparison.where(row.row)
            named = self._finder.version_called(row.version, where) if row.version else None
            homes = [ledger for ledger in ledgers if row.number in ledger.deals]
            if homes or row.number in recorded:
                homes.sort(key=lambda each: f"{each.id}-{row.number}" in playtest.twins)
                self._compare(playtest, row, named, homes, recorded[row.number])
                continue
            if row.version not in ledger_of:
                ledger_of[row.version] = playtest.ledger_for(named or playtest.session.version)
                ledgers = playtest.ledgers()
            ledger = ledger_of[row.version]
            known = self._as_stored(playtest, row.known, ledger.version.rules, where)
            _check_chairs(known, where)
            playtest.list_deal(ledger, row.number, known)
            self._comparison.listed[ledger.id].add(row.number)
            self._plan.added["deal"] += 1
            self._plan.added["action"] += len(known.get("actions", ()))

    def _compare(
        self,
        playtest: Playtest,
        row: DealRow,
        named: Version | None,
        homes: list[Ledger],
        recorded: list[Played],
    ) -> None:
        """A playtest that had two tables has two deals with one number, and either may be meant."""
        where, number, name_of = (
            self._comparison.where(row.row),
            row.number,
            playtest.players.name_of,
        )
        version = named or (homes[0] if homes else playtest.session).version
        known, faults = self._as_stored(playtest, row.known, version.rules, where), []
        for ledger in homes:
            fault = difference(ledger.deals[number], known, name_of)
            if named and named.rules != ledger.version.rules:
                fault = f"is stored under {ledger.version.name}, not {named.name}"
            if not fault:
                return self._fill_gaps(playtest, ledger, number, known, where)
            faults.append(fault)
        for deal in recorded:
            if not (fault := difference(deal.known, known, name_of)):
                return self._count_as_known(playtest, deal.id)
            faults.append(fault)

        words, listed = (
            f"{where}: deal {number} of {playtest.title} {faults[0]}.",
            self._comparison.listed,
        )
        if not homes or number in listed[homes[0].id]:  # no sheet overrules a recording, or itself
            return self._plan.conflicts.append(words)
        listed[homes[0].id].add(number)
        _check_chairs(known, where)
        replace = partial(self._replace, playtest, homes[0], number, known, version)
        return self._comparison.differences.append(Difference(words, replace))

    def _fill_gaps(
        self, playtest: Playtest, ledger: Ledger, number: int, known: Known, where: str
    ) -> None:
        self._comparison.listed[ledger.id].add(number)
        if gaps := gaps_in(ledger.deals[number], known):
            _check_chairs(ledger.deals[number] | gaps, where)
            playtest.list_deal(ledger, number, gaps)
            self._plan.added["action"] += len(gaps.get("actions", ()))
            self._plan.added["detail"] += len(gaps.keys() - {"actions"})
        else:
            self._count_as_known(playtest, f"{ledger.id}-{number}")

    def _count_as_known(self, playtest: Playtest, deal: str) -> None:
        self._plan.known["deal"] += deal not in playtest.repeated
        playtest.repeated.add(deal)

    def _replace(
        self, playtest: Playtest, ledger: Ledger, number: int, known: Known, version: Version
    ) -> None:
        rest = _without(playtest.strike_deal(ledger, number), self._sheet.columns)
        if ledger.version.rules != version.rules:
            ledger = playtest.ledger_for(version)
        playtest.list_deal(ledger, number, rest | known)
        self._comparison.listed[ledger.id].add(number)
        self._plan.updated["deal"] += 1

    def _as_stored(self, playtest: Playtest, typed: Known, rules: Rules, where: str) -> Known:
        """Names become players, and actions are called what the rules call them."""
        known = with_notes(typed, playtest.mask) if playtest.mask else dict(typed)
        if isinstance(known.get("players"), list):
            known["people"], known["players"] = known["players"], len(known["players"])
        if "chairs" in known:
            known.setdefault("players", max(n for n, each in enumerate(known["chairs"], 1) if each))
        for fact in ("people", "chairs", "winners"):
            if fact in known:
                known[fact] = [_player(playtest, each) for each in known[fact]]
        if "first" in known:
            known["first"] = _player(playtest, known["first"])
        if "actions" in known:
            moves = [self._move(playtest, move, rules, where) for move in known["actions"]]
            known["actions"] = sorted(moves, key=lambda move: move.get("round", 0))
        return known

    def _move(
        self, playtest: Playtest, typed: dict[str, Any], rules: Rules, where: str
    ) -> dict[str, Any]:
        try:
            move = typed | {"action": values.action(typed["action"], rules)}
        except ValueError as error:
            raise ValueError(f"{where}: in this deal, “{typed['action']}” {error}.") from None
        if move["action"] == "lock":
            move |= {"action": "open", "cards": rules.hand_size}
        elif move["action"] not in rules.kinds:
            self.strange_actions[move["action"]] += 1
        for part in ("seat", "target"):
            if part in move:
                move[part] = _player(playtest, move[part])
        return move


def _player(playtest: Playtest, person: int | str | None) -> int | str | None:
    return playtest.players.called(person) if isinstance(person, str) else person


def gaps_in(stored: Known, known: Known) -> Known:
    return {fact: value for fact, value in known.items() if fact not in stored}


def remove_deal(playtest: Playtest, ledger: Ledger, number: int, facts: Collection[str]) -> None:
    """What other sheets have said of it stays."""
    if rest := _without(playtest.strike_deal(ledger, number), facts):
        playtest.list_deal(ledger, number, rest)
    playtest.plan.updated["deal"] += bool(rest)
    playtest.plan.removed["deal"] += not rest


def _without(known: Known, facts: Collection[str]) -> Known:
    implied = ("people", "players") if "players" in facts or "chairs" in facts else ()
    return {fact: value for fact, value in known.items() if fact not in (*facts, *implied)}


def _check_chairs(deal: Known, where: str) -> None:
    if not (players := deal.get("players")):
        return
    named = [*deal.get("winners", ()), deal.get("first")]
    for move in deal.get("actions", ()):
        named += move.get("seat"), move.get("target")
    for each in named:
        if isinstance(each, int) and each > players:
            raise ValueError(f"{where}: chair {each} is named in a deal of {players} players.")
