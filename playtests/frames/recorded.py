"""Rows from a real table that someone recorded."""

from collections import defaultdict
from math import nan

from engine.trinity.moves import phase_of
from playtests.frames.rows import (
    ActionRow,
    DealRow,
    RoundRow,
    SeatRow,
    StampRow,
    StreamRows,
    or_nan,
)
from playtests.frames.seat_columns import with_public_columns
from playtests.recorder.deal import RealDeal, Tap
from playtests.recorder.recording import Recording
from sessions.versions import as_json


def recorded_rows(recording: Recording) -> StreamRows:
    found, version = StreamRows(), recording.version
    for number, deal in enumerate(recording.deals, 1):
        deal_id = recording.deal_id(deal)
        moves = [tap for tap in deal.taps if tap.kind == "acted"]
        actions = [_action(deal_id, place, deal, tap) for place, tap in enumerate(moves, 1)]
        seats = _seats(deal_id, deal)
        shown = [deal.hands[player] for player in deal.winners if player in deal.hands]
        found.deals.append(
            DealRow(
                deal=deal_id,
                session=recording.session,
                source=recording.source,
                version=version.name,
                rules=as_json(version.rules),
                number=number,
                players=len(seats),
                people=len(seats),
                finished=deal.finished,
                group=recording.session,
                started=deal.started,
                seconds=or_nan(deal.seconds),
                ended_by=deal.ended_by,
                winning_hand=shown[0] if shown else None,
                notes=deal.note or None,
            )
        )
        followed = deal.finished and actions
        found.seats += with_public_columns(seats, actions, version.rules) if followed else seats
        found.actions += actions
        found.rounds += _rounds(deal_id, deal)
        found.stamps += [_stamp(deal_id, tap) for tap in deal.taps if tap.kind == "stamped"]
    return found


def _stamp(deal_id: str, tap: Tap) -> StampRow:
    note = tap.body.get("note") or None
    return StampRow(deal_id, tap.body["stamp"], tap.round, tap.phase, tap.after, tap.at, note)


def _seats(deal_id: str, deal: RealDeal) -> list[SeatRow]:
    return [
        SeatRow(
            deal=deal_id,
            player=player,
            seat=seat,
            won=(player in deal.winners) / len(deal.winners) if deal.winners else nan,
            hand=deal.hands.get(player),
        )
        for seat, player in enumerate(deal.players, 1)
    ]


def _action(deal_id: str, place: int, deal: RealDeal, tap: Tap) -> ActionRow:
    body, target = tap.body, tap.body.get("target")
    action = deal.follower.rules.meaning_of(body["action"])
    fixed_cards, cost = (0 if action.many else action.chosen, action.cost) if action else (0, 0)
    return ActionRow(
        deal=deal_id,
        number=place,
        round=tap.round,
        phase=phase_of(body["action"]),
        seat=deal.players.index(body["player"]) + 1,
        player=body["player"],
        by="person",
        action=body["action"],
        legal=" ".join(tap.legal) if not tap.warning else None,
        target=deal.players.index(target) + 1 if target else nan,
        target_player=target,
        cards=fixed_cards or or_nan(body.get("cards")),
        amount=cost or or_nan(body.get("amount")),
        began=tap.began,
        ended=tap.at,
        seconds=tap.seconds if deal.is_timed else nan,
        warning=tap.warning,
    )


def _rounds(deal_id: str, deal: RealDeal) -> list[RoundRow]:
    if not (deal.finished and deal.is_timed) or deal.typed_seconds:
        return []
    seconds: defaultdict[int, float] = defaultdict(float)
    for tap in deal.taps:
        if tap.phase != "showdown":
            seconds[tap.round] += tap.seconds
    if len(seconds) < 2:  # nobody marked the rounds
        return []
    return [RoundRow(deal_id, number, round(total, 3)) for number, total in seconds.items()]
