"""From a sheet's rows to offers: one for each playtest that it names."""

from datetime import datetime
from typing import Any

from playtests.importing.offers import DealRow, Response, SheetFile, SheetOffer, check_playtests
from playtests.importing.options import Options
from playtests.importing.reading import answers, values
from playtests.importing.reading.kinds import ANSWERS
from playtests.importing.reading.rows import FACTS, Row, Rows, answer_columns
from sessions.sheets.table import Table
from sessions.text import folded

_NEEDED: dict[str, list[tuple[str, ...]]] = {
    "deals": [("deal",), ("duration", "winner", "end")],
    "actions": [("deal",), ("action",)],
    "feedback": [tuple(ANSWERS)],
}
_OF_A_DEAL = ("duration", "end", "players", "chair", "winner", "first", "notes")
_EPOCH = datetime(1970, 1, 1)


def read_sheet(table: Table, options: Options) -> tuple[SheetFile, list[str]]:
    """What a sheet offers, and a sentence for each cell that could not be read."""
    _require_columns(table, options)
    rows, offers = Rows(table, options), _Offers(options)
    if table.holds == "deals":
        columns = [FACTS.get(column.role, column.role) for column in table.having(*_OF_A_DEAL)]
        add = offers.add_deal
    elif table.holds == "actions":
        columns = ["actions"]
        add = offers.add_action
    else:
        columns = [answers.wording_of(column.heading) for column in answer_columns(table)]
        add = offers.add_response
    for number, row in rows:
        add(number, row)
    filled = [each for each in offers.found.values() if each.deals or each.responses]
    return SheetFile(table.name, filled, table.holds, columns), rows.odd_cells


def _require_columns(table: Table, options: Options) -> None:
    headings = ", ".join(column.heading for column in table.columns if column.heading)
    needed = [*_NEEDED[table.holds], *([("start",)] if table.having("end") else [])]
    for roles in needed:
        if table.numbers and not table.having(*roles):
            raise ValueError(
                f"{table.name} looks like a sheet of {table.holds}, but has no {roles[0]} column "
                f"among: {headings[:400].rstrip('.')}. Add one, or give --column."
            )
    if not (options.playtest or table.having("playtest")):
        raise ValueError(
            f"Which playtest is {table.name} from? It has no session column. "
            "Add one, or give --playtest NAME."
        )


class _Offers:
    def __init__(self, options: Options) -> None:
        self._usual_name, self._usual_day = values.title(options.playtest or ""), options.day
        self.found: dict[object, SheetOffer] = {}
        self._moves: dict[object, list[Row]] = {}
        self._last_deal: tuple[object, list[Row]] = None, []

    def _offer(self, number: int, row: Row, version: str | None = None) -> SheetOffer:
        """Takes what the row says of its playtest out of it."""
        name, sent = row.pop("playtest", self._usual_name), row.pop("time", None)
        day = row.pop("date").date() if "date" in row else self._usual_day
        sent_on = sent.date() if sent and not day else None
        if (offer := self.found.get((name, day, sent_on, version))) is None:
            offer = self.found[name, day, sent_on, version] = SheetOffer(name, day, sent_on, number)
            offer.version = version or row.get("version")
            check_playtests(len(self.found))
        if "place" in row:
            offer.place = row.pop("place")
        return offer

    def add_deal(self, number: int, row: Row) -> None:
        offer = self._offer(number, row)
        deal, version = row.pop("deal"), row.pop("version", None)
        offer.deals.append(DealRow(number, deal, row, version))

    def add_action(self, number: int, row: Row) -> None:
        offer = self._offer(number, row)
        deal, version = row.pop("deal"), row.pop("version", None)
        if row.get("target") == values.OWN_PILE:
            del row["target"]
            row |= {"target": row["seat"]} if "seat" in row else {}
        last, moves = self._last_deal
        # A deal goes on past midnight, and its date may be written only once.
        if offer.day or last != (offer.name, deal):
            moves = self._moves.setdefault((folded(offer.name), offer.day, offer.sent, deal), [])
        if not moves:
            offer.deals.append(DealRow(number, deal, {"actions": moves}, version))
        moves.append(row)
        self._last_deal = (offer.name, deal), moves

    def add_response(self, number: int, row: Row) -> None:
        if "answers" in row:
            sent = (row["time"] - _EPOCH).total_seconds() if "time" in row else None
            body: dict[str, Any] = {"sent": sent, "answers": row["answers"]}
            offer = self._offer(number, row, row.get("version"))
            offer.responses.append(Response(body, number, row.get("name")))
