"""Rows from imported sheets, which name chairs. Seats follow if it is known who acted first."""

from math import nan
from typing import Any

from engine.trinity.moves import phase_of
from playtests.frames.ledger import Ledger
from playtests.frames.rows import ActionRow, DealRow, SeatRow, StreamRows, or_nan
from sessions.versions import as_json


def sheet_rows(ledger: Ledger) -> StreamRows:
    found = StreamRows()
    for number, deal in sorted(ledger.deals.items()):
        _add_deal(found, ledger, number, deal)
    return found


def _add_deal(found: StreamRows, ledger: Ledger, number: int, deal: dict[str, Any]) -> None:
    deal_id, moves, winners = f"{ledger.id}-{number}", deal.get("actions", []), deal.get("winners")
    players = deal.get("players")
    first = deal.get("first") or (moves[0].get("seat") if moves else None)
    chairs = players or max((m.get(k, 0) for m in moves for k in ("seat", "target")), default=0)

    def seat(chair: int | None) -> float:
        return (chair - first) % chairs + 1 if chair and first and chairs else nan

    def player(chair: int | None) -> str | None:
        return f"{ledger.session}-chair-{chair}" if chair else None

    found.deals.append(
        DealRow(
            deal=deal_id,
            session=ledger.session,
            source="sheet",
            version=ledger.version.name,
            rules=as_json(ledger.version.rules),
            number=number,
            players=or_nan(players),
            people=or_nan(players),
            finished=True,
            group=ledger.session,
            seconds=or_nan(deal.get("seconds")),
            notes=deal.get("notes"),
        )
    )
    found.seats += [
        SeatRow(deal_id, player(c), seat(c), won=(c in winners) / len(winners) if winners else nan)
        for c in (range(1, players + 1) if players else winners or ())
    ]
    found.actions += [
        ActionRow(
            deal=deal_id,
            number=place,
            round=move.get("round", nan),
            phase=phase_of(move["action"]),
            seat=seat(move.get("seat")),
            player=player(move.get("seat")),
            by="person",
            action=move["action"],
            target=seat(move.get("target")),
            target_player=player(move.get("target")),
            cards=move.get("cards", nan),
            amount=move.get("amount", nan),
            seconds=move.get("seconds", nan),
        )
        for place, move in enumerate(moves, 1)
    ]
