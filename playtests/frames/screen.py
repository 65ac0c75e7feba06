"""Rows from a table that the engine ran: screen play, simulations and the example."""

from collections import defaultdict
from math import isnan, nan
from typing import cast

from engine import trinity
from engine.game import Body
from engine.games import TRINITY
from playtests.frames.rows import (
    STAND_IN,
    ActionRow,
    DealRow,
    RoundRow,
    SeatRow,
    StreamRows,
    or_nan,
    phase_columns,
    phases_of,
)
from playtests.frames.seat_columns import with_public_columns
from sessions.store.log import Event
from sessions.tables.deals import Deal
from sessions.tables.table import Table
from sessions.versions import Version, as_json

LONGEST_TURN_SECONDS = 600
"""A longer turn means that the player walked away, so its length is unknown."""


def screen_rows(table: Table) -> StreamRows:
    """The game says what the cards did, and the log says who played them and when."""
    found = StreamRows()
    for number, deal in enumerate(table.deals, 1):
        rules = cast(trinity.Rules, deal.rules)
        deal_id, players = table.deal_id(number), _counted_as(table, deal)
        rows = TRINITY.rows(cast(list[trinity.State], deal.states()))
        actions = [
            _action(deal_id, place, players, event, move)
            for place, (event, move) in enumerate(zip(deal.moves, rows.moves, strict=True), 1)
        ]
        seats = _seats(deal_id, table, deal, players, rows.seats)
        if rows.deal["finished"]:
            seats = with_public_columns(seats, actions, rules)
        turns = [each for each in actions if each.by == "person" and rows.deal["finished"]]
        found.deals.append(
            DealRow(
                deal=deal_id,
                session=table.session,
                source=table.source,
                version=deal.version or Version.of(rules).name,
                rules=as_json(rules),
                number=number,
                people=sum(not seat.bot for seat in seats),
                started=deal.start.at,
                group=deal.start.body.get("group", table.session),
                moves=len(actions) if rows.deal["finished"] else nan,
                **rows.deal,
                **_times(turns, rules),
            )
        )
        found.seats += seats
        found.actions += actions
        found.rounds += _rounds(deal_id, turns)
    return found


def _counted_as(table: Table, deal: Deal) -> list[str]:
    """Whose each seat is. If a latecomer took over from a bot, the whole deal is the bot's."""
    players = list(deal.players)
    for event in deal.moves:
        if table.ever_seated[event.body["player"]].bot:
            players[event.body["seat"]] = event.body["player"]
    return players


def _action(deal_id: str, place: int, players: list[str], event: Event, move: Body) -> ActionRow:
    body = event.body
    began = or_nan(body.get("began"))
    seconds = round(event.at - began - body.get("paused", 0), 3)
    return ActionRow(
        deal=deal_id,
        number=place,
        player=body["player"],
        by=body["by"],
        legal=" ".join(body["legal"]),
        target_player=None if isnan(move["target"]) else players[move["target"] - 1],
        began=began,
        ended=nan if isnan(began) else event.at,
        seconds=seconds if 0 <= seconds <= LONGEST_TURN_SECONDS else nan,
        **move,
    )


def _seats(
    deal_id: str, table: Table, deal: Deal, players: list[str], results: list[Body]
) -> list[SeatRow]:
    covered = {move.body["seat"] for move in deal.moves if move.body["by"] != "person"}
    return [
        SeatRow(
            deal=deal_id,
            player=player,
            seat=seat + 1,
            bot=table.ever_seated[player].bot or (STAND_IN if seat in covered else None),
            bought_in=player in deal.start.body["buy_ins"],
            **results[seat],
        )
        for seat, player in enumerate(players)
    ]


def _times(turns: list[ActionRow], rules: trinity.Rules) -> Body:
    """From people's turns alone: bots' turns and time-outs stay out."""
    if not turns:
        return {}
    phases = {
        phase: sum(each.seconds for each in turns if each.phase == phase)
        for phase in phases_of(rules)
    }
    return {"seconds": round(sum(phases.values()), 3), **phase_columns(phases)}


def _rounds(deal_id: str, turns: list[ActionRow]) -> list[RoundRow]:
    seconds: defaultdict[int, float] = defaultdict(float)
    for turn in turns:
        seconds[int(turn.round)] += turn.seconds
    timed = {number: total for number, total in seconds.items() if not isnan(total)}
    return [RoundRow(deal_id, number, round(total, 3)) for number, total in timed.items()]
