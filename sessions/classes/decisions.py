"""Looking back on Liar's Poker: a player's own decisions, and how truthful a class has been."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, cast

from engine import Category, liars
from sessions.store.log import Log
from sessions.tables.deals import Deal
from sessions.tables.table import Table


class Decision(NamedTuple):
    player: str
    round: int
    kind: str
    """``claim``, ``accept`` or ``liar``."""
    claim: liars.Claim
    true: bool
    view: liars.View
    """What the player could see when they decided."""
    faced: liars.View
    """The claim as the one who must answer it sees it, as far as this player could know that."""


def decisions(deal: Deal) -> Iterator[Decision]:
    """People's claims and answers. A round that is still being played gives nothing away."""
    rounds_over = len(cast(liars.State, deal.state).calls)
    for before, event, after in deal.steps():
        before, after = cast(liars.State, before), cast(liars.State, after)
        kind = event.body["move"].split()[0]
        if event.body["by"] == "person" and kind != "discard" and before.round <= rounds_over:
            claim = (after if kind == "claim" else before).turns[-1].claim
            view = before.view(before.to_move)
            # Of two players, the other has seen just the cards that they passed to this one.
            faced = after.view(after.to_move if after.players == 2 else None)
            true = claim.holds(before.hand)
            faced = faced if kind == "claim" else view
            yield Decision(event.body["player"], before.round, kind, claim, true, view, faced)


class Truthfulness:
    """Counts a session's claims by category and truth, replaying only the tables that moved.

    Stacked packs are left out, as their odds are not a pack's.
    """

    def __init__(self, log: Log, session: str) -> None:
        self._log, self._session = log, session
        self._tables: dict[str, Table] = {}
        self._counts: dict[str, Counter[tuple[Category, bool]]] = {}

    def counts(self) -> Counter[tuple[Category, bool]]:
        for info in self._log.streams("liars", session=self._session):
            table = self._tables.get(info.id)
            if table is None or table.head != info.head:
                table = self._tables[info.id] = table or Table(self._log, info.id)
                table.refresh()
                self._counts[info.id] = Counter(
                    (each.claim.category, each.true)
                    for deal in table.deals
                    if not cast(liars.Rules, table.rules).featured
                    for each in decisions(deal)
                    if each.kind == "claim"
                )
        return sum(self._counts.values(), Counter())
