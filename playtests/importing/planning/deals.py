"""A sheet's deals. One is the same as a stored deal with its number, and may fill its gaps."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial
from typing import Any

from engine.trinity import Rules
from playtests.frames.ledger import Known, Ledger
from playtests.importing.offers import DealRow, SheetFile
from playtests.importing.planning.corrections import Comparison, Difference
from playtests.importing.planning.played import Played, difference
from playtests.importing.planning.playtest import Playtest
from playtests.importing.reading import values
from sessions.store.masking import with_notes
from sessions.versions import Version


class SheetDeals:
    """Those of one playtest."""

    def __init__(self, playtest: Playtest, sheet: SheetFile, comparison: Comparison) -> None:
        self._playtest, self._plan = playtest, playtest.plan
        self._sheet, self._comparison = sheet, comparison
        self._ledgers = playtest.ledgers()
        self._recorded: defaultdict[int, list[Played]] = defaultdict(list)
        for deal in playtest.whole_deals():
            if deal.is_finished:
                self._recorded[deal.number].append(deal)

    def take(self, row: DealRow, named: Version | None) -> None:
        """``named`` is the version that the row names, if any."""
        holders = [ledger for ledger in self._ledgers if row.number in ledger.deals]
        holders.sort(key=lambda ledger: f"{ledger.id}-{row.number}" in self._playtest.duplicates)
        version = named or (holders[0].version if holders else self._playtest.session.version)
        where = self._comparison.where(row.row)
        known = self._as_stored(row.known, version.rules, where)
        _check_chairs(known, where)
        if not holders and row.number not in self._recorded:
            self._list(self._ledger_for(version), row.number, known)
            self._plan.added["deal"] += 1
            self._plan.added["action"] += len(known.get("actions", ()))
        elif fault := self._match(row.number, known, named, holders, where):
            words = f"{where}: deal {row.number} of {self._playtest.title} {fault}."
            listed = self._comparison.listed[holders[0].id] if holders else None
            if listed is None or row.number in listed:  # no sheet overrules a recording, or itself
                self._plan.conflicts.append(words)
            else:
                listed.add(row.number)
                replace = partial(self._replace, holders[0], row.number, known, version)
                self._comparison.differences.append(Difference(words, replace))

    def _match(
        self, number: int, known: Known, named: Version | None, holders: list[Ledger], where: str
    ) -> str | None:
        """Take it as a stored deal that it agrees with, or else say how it differs.

        A playtest that had two tables has two deals with one number, and either may be meant.
        """
        faults, name_of = [], self._playtest.players.name_of
        for ledger in holders:
            stored = ledger.deals[number]
            if named and named.rules != ledger.version.rules:
                faults.append(f"is stored under {ledger.version.name}, not {named.name}")
            elif fault := difference(stored, known, name_of):
                faults.append(fault)
            else:
                _check_chairs(known | stored, where)
                self._fill_gaps(ledger, number, gaps_in(stored, known))
                return None
        for deal in self._recorded.get(number, ()):
            if not (fault := difference(deal.known, known, name_of)):
                self._count_as_known(deal.id)
                return None
            faults.append(fault)
        return faults[0]

    def _fill_gaps(self, ledger: Ledger, number: int, gaps: Known) -> None:
        if gaps:
            self._list(ledger, number, gaps)
            self._plan.added["action"] += len(gaps.get("actions", ()))
            self._plan.added["detail"] += len(gaps.keys() - {"actions"})
        else:
            self._comparison.listed[ledger.id].add(number)
            self._count_as_known(f"{ledger.id}-{number}")

    def _count_as_known(self, deal: str) -> None:
        self._plan.known["deal"] += deal not in self._playtest.repeated
        self._playtest.repeated.add(deal)

    def _replace(self, ledger: Ledger, number: int, known: Known, version: Version) -> None:
        rest = _without(self._playtest.strike_deal(ledger, number), self._sheet.columns)
        stays = ledger.version.rules == version.rules
        self._list(ledger if stays else self._ledger_for(version), number, rest | known)
        self._plan.updated["deal"] += 1

    def _list(self, ledger: Ledger, number: int, known: Known) -> None:
        self._playtest.list_deal(ledger, number, known)
        self._comparison.listed[ledger.id].add(number)

    def _ledger_for(self, version: Version) -> Ledger:
        for ledger in self._ledgers:
            if ledger.version.rules is version.rules or ledger.version.rules == version.rules:
                return ledger
        self._ledgers.append(self._playtest.new_ledger(version))
        return self._ledgers[-1]

    def _as_stored(self, typed: Known, rules: Rules, where: str) -> Known:
        """Names become players, and actions are called what the rules call them."""
        mask = self._playtest.mask
        known: Known = with_notes(typed, mask) if mask else dict(typed)
        if isinstance(known.get("players"), list):
            known["people"], known["players"] = known["players"], len(known["players"])
        if "chairs" in known:
            known.setdefault("players", max(n for n, each in enumerate(known["chairs"], 1) if each))
        for fact in ("people", "chairs", "winners"):
            if fact in known:
                known[fact] = list(map(self._player, known[fact]))
        if "first" in known:
            known["first"] = self._player(known["first"])
        if "actions" in known:
            moves = [self._move(move, rules, where) for move in known["actions"]]
            known["actions"] = sorted(moves, key=lambda move: move.get("round", 0))
        return known

    def _move(self, typed: dict[str, Any], rules: Rules, where: str) -> dict[str, Any]:
        try:
            move = typed | {"action": values.action(typed["action"], rules)}
        except ValueError as error:
            raise ValueError(f"{where}: in this deal, “{typed['action']}” {error}.") from None
        if move["action"] == "lock":
            move |= {"action": "open", "cards": rules.hand_size}
        elif move["action"] not in rules.kinds:
            self._plan.strange_actions[move["action"]] += 1
        for part in ("seat", "target"):
            if part in move:
                move[part] = self._player(move[part])
        return move

    def _player(self, person: int | str | None) -> int | str | None:
        return self._playtest.players.called(person) if isinstance(person, str) else person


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
