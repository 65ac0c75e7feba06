"""Rows from a table that the engine ran: screen play, simulations and the example."""

from collections import defaultdict
from math import isnan, nan
from typing import Any, cast

from engine import trinity
from engine.trinity.moves import phase_of
from playtests.frames.card_columns import story_of, with_cards
from playtests.frames.rows import (
    STAND_IN,
    ActionRow,
    DealRow,
    RoundRow,
    SeatRow,
    StreamRows,
    or_nan,
)
from playtests.frames.seat_columns import with_public_columns
from sessions.store.log import Event
from sessions.tables.deals import Deal
from sessions.tables.table import Table
from sessions.versions import Version, as_json

LONGEST_TURN_SECONDS = 600
"""A longer turn means that the player walked away, so its length is unknown."""


def screen_rows(table: Table) -> StreamRows:
    found, rules = StreamRows(), cast(trinity.Rules, table.rules)
    version, options = table.version or Version.of(rules).name, as_json(rules)
    for number, deal in enumerate(table.deals, 1):
        deal_id, last = table.deal_id(number), cast(trinity.State, deal.state)
        players = _counted_as(table, deal)
        actions = [
            _action(deal_id, place, players, event, step)
            for place, (event, step) in enumerate(zip(deal.moves, last.history, strict=True), 1)
        ]
        seats = _seats(deal_id, table, deal, players)
        story: dict[str, Any] = {}
        if last.outcome:
            states = cast(list[trinity.State], deal.states())
            seats = with_cards(with_public_columns(seats, actions, rules), states)
            story = story_of(states)
        rounds = _rounds(deal_id, actions) if last.outcome else []
        value = last.outcome.values[last.outcome.winners[0]] if last.outcome else None
        found.deals.append(
            DealRow(
                deal=deal_id,
                session=table.session,
                source=table.source,
                version=version,
                rules=options,
                number=number,
                players=last.players,
                people=sum(not seat.bot for seat in seats),
                finished=bool(last.outcome),
                started=deal.start.at,
                seconds=round(sum(each.seconds for each in rounds), 3) if rounds else nan,
                ended_by=("showdown" if value else "folds") if last.outcome else None,
                winning_hand=str(value.category) if value else None,
                pot=last.chips.pot if last.outcome else nan,
                group=deal.start.body.get("group", table.session),
                **story,
            )
        )
        found.seats += seats
        found.actions += actions
        found.rounds += [each for each in rounds if not isnan(each.seconds)]
    return found


def _counted_as(table: Table, deal: Deal) -> list[str]:
    """A seat that changed hands is the bot's: a latecomer did not choose its earlier moves."""
    players = list(deal.players)
    for event in deal.moves:
        if table.ever_seated[event.body["player"]].bot:
            players[event.body["seat"]] = event.body["player"]
    return players


def _action(
    deal_id: str, place: int, players: list[str], event: Event, step: trinity.view.Step
) -> ActionRow:
    body = event.body
    began = or_nan(body.get("began"))
    seconds = round(event.at - began - body.get("paused", 0), 3)
    return ActionRow(
        deal=deal_id,
        number=place,
        round=step.round,
        phase=phase_of(step.kind),
        seat=step.seat + 1,
        player=body["player"],
        by=body["by"],
        action=step.kind,
        legal=" ".join(body["legal"]),
        target=or_nan(step.target) + 1,
        target_player=None if step.target is None else players[step.target],
        cards=step.cards or nan,
        amount=or_nan(step.amount),
        began=began,
        ended=nan if isnan(began) else event.at,
        seconds=seconds if 0 <= seconds <= LONGEST_TURN_SECONDS else nan,
    )


def _seats(deal_id: str, table: Table, deal: Deal, players: list[str]) -> list[SeatRow]:
    outcome, start = cast(trinity.State, deal.state).outcome, deal.start.body
    covered = {move.body["seat"] for move in deal.moves if move.body["by"] != "person"}
    return [
        SeatRow(
            deal=deal_id,
            player=player,
            seat=seat + 1,
            bot=table.ever_seated[player].bot or (STAND_IN if seat in covered else None),
            won=(seat in outcome.winners) / len(outcome.winners) if outcome else nan,
            chips=outcome.stacks[seat] - start["stacks"][seat] if outcome else nan,
            bought_in=player in start["buy_ins"],
        )
        for seat, player in enumerate(players)
    ]


def _rounds(deal_id: str, actions: list[ActionRow]) -> list[RoundRow]:
    """People's time in each round: bots' turns and time-outs stay out."""
    seconds: defaultdict[int, float] = defaultdict(float)
    for action in actions:
        if action.by == "person":
            seconds[int(action.round)] += action.seconds
    return [RoundRow(deal_id, number, round(total, 3)) for number, total in seconds.items()]
