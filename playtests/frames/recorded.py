"""Rows from a real table that someone recorded.

A recorder may skip a phase, or tap only its folds. What was tapped of such a phase is not a fair
sample of it, so those moves have no known legality or length. Nor has any move under house rules.
"""

from collections import defaultdict
from math import inf, nan
from typing import Any

from engine.trinity.moves import phase_of
from playtests.frames.rows import (
    ActionRow,
    DealRow,
    RoundRow,
    SeatRow,
    StampRow,
    StreamRows,
    or_nan,
    phase_columns,
    phases_of,
)
from playtests.frames.seat_columns import HITS, WAITS, with_public_columns
from playtests.recorder.deal import RealDeal, Tap
from playtests.recorder.recording import Recording
from sessions.versions import as_json

JUST_AFTER_SECONDS = 30
"""A stamp that comes later than this after a move is not about that move."""
SHOWDOWN_SECONDS = 60
"""A stamp this close to the end of a deal that was shown down belongs to the showdown."""


def recorded_rows(recording: Recording) -> StreamRows:
    found = StreamRows()
    for number, deal in enumerate(recording.deals, 1):
        version = recording.version_of(deal)
        deal_id, gaps = recording.deal_id(deal), _gaps(deal)
        moves = [tap for tap in deal.taps if tap.kind == "acted"]
        actions = [_action(deal_id, place, deal, tap, gaps) for place, tap in enumerate(moves, 1)]
        shown = [deal.hands[player] for player in deal.winners if player in deal.hands]
        found.deals.append(
            DealRow(
                deal=deal_id,
                session=recording.session,
                source=recording.source,
                version=version.name,
                rules=as_json(version.rules),
                number=number,
                players=len(deal.players),
                people=len(deal.players),
                finished=deal.finished,
                group=recording.session,
                started=deal.started,
                seconds=or_nan(deal.seconds),
                ended_by=deal.ended_by if version.rules.has_betting else None,
                winning_hand=shown[0] if shown else None,
                notes=deal.note or None,
                moves=len(moves) if _has_every_move(deal, gaps) else nan,
                **_phase_times(deal),
            )
        )
        found.seats += _seats(deal_id, deal, actions, gaps)
        found.actions += actions
        found.rounds += _rounds(deal_id, deal)
        found.stamps += [_stamp(deal_id, deal, tap) for tap in deal.taps if tap.kind == "stamped"]
    return found


def _gaps(deal: RealDeal) -> set[tuple[int, str]]:
    """The round and phase wherever some moves went untapped."""
    moves = [tap for tap in deal.taps if tap.kind == "acted"]
    betting = [tap for tap in moves if tap.phase == "betting"]
    with_more_than_folds = {tap.round for tap in betting if tap.body["action"] != "fold"}
    with_more_than_folds |= {
        tap.round for tap in moves if (tap.phase, tap.body["action"]) == ("either", "bet")
    }
    only_folds = {
        (tap.round, "betting") for tap in betting if tap.round not in with_more_than_folds
    }
    return {gap for gap in deal.cut_short | only_folds if gap[1] != "showdown"}


def _has_every_move(deal: RealDeal, gaps: set[tuple[int, str]]) -> bool:
    return deal.finished and not (gaps or deal.timing_only or deal.follower.rules.house_rules)


def _was_ended_early(deal: RealDeal) -> bool:
    """Whether whole phases were still to come when the deal was ended."""
    return not (deal.timing_only or deal.follower.is_in_last_phase)


def _seats(
    deal_id: str, deal: RealDeal, actions: list[ActionRow], gaps: set[tuple[int, str]]
) -> list[SeatRow]:
    seats = [
        SeatRow(
            deal=deal_id,
            player=player,
            seat=seat,
            won=(player in deal.winners) / len(deal.winners) if deal.winners else nan,
            hand=deal.hands.get(player),
        )
        for seat, player in enumerate(deal.players, 1)
    ]
    if not (deal.finished and actions):
        return seats
    unknown: dict[str, Any] = {}
    has_house_rules = bool(deal.follower.rules.house_rules)
    if gaps or has_house_rules:
        unknown |= dict.fromkeys(WAITS, nan)
    if has_house_rules or _was_ended_early(deal) or any(phase != "betting" for _, phase in gaps):
        unknown |= dict.fromkeys(HITS, nan)
    seats = with_public_columns(seats, actions, deal.follower.rules)
    return [seat._replace(**unknown) for seat in seats]


def _action(
    deal_id: str, place: int, deal: RealDeal, tap: Tap, gaps: set[tuple[int, str]]
) -> ActionRow:
    body, target = tap.body, tap.body.get("target")
    action = deal.follower.rules.meaning_of(body["action"])
    fixed_cards = action.chosen if action and not action.many else 0
    cost = action.cost if action else 0
    is_in_a_gap = (tap.round, tap.phase) in gaps or bool(deal.follower.rules.house_rules)
    piles_are_lost = any(number <= tap.round and phase != "betting" for number, phase in gaps)
    is_legality_known = not (tap.warning or is_in_a_gap or (action and piles_are_lost))
    is_one_turn = deal.is_timed and not (is_in_a_gap or tap.catches_up)
    return ActionRow(
        deal=deal_id,
        number=place,
        round=tap.round,
        phase=phase_of(body["action"]),
        seat=deal.players.index(body["player"]) + 1,
        player=body["player"],
        by="person",
        action=body["action"],
        legal=" ".join(tap.legal) if is_legality_known else None,
        target=deal.players.index(target) + 1 if target else nan,
        target_player=target,
        cards=fixed_cards or or_nan(body.get("cards")),
        amount=cost or or_nan(body.get("amount")),
        began=tap.began,
        ended=tap.at,
        seconds=tap.seconds if is_one_turn else nan,
        warning=tap.warning,
    )


def _can_be_split(deal: RealDeal) -> bool:
    """Whether each tap's seconds belong to that tap's own round and phase."""
    is_as_timed = deal.finished and deal.is_timed and not deal.typed_seconds
    return is_as_timed and not any(tap.catches_up for tap in deal.taps)


def _phase_times(deal: RealDeal) -> dict[str, Any]:
    if deal.timing_only or _was_ended_early(deal) or not _can_be_split(deal):
        return {}
    taps = [tap for tap in deal.taps if tap.kind != "stamped"]
    if any(_spent_on(tap) == "either" for tap in taps):
        return {}
    seconds = {
        phase: sum(tap.seconds for tap in taps if _spent_on(tap) == phase)
        for phase in phases_of(deal.follower.rules)
    }
    return phase_columns(seconds)


def _spent_on(tap: Tap) -> str | None:
    """A turn to act or bet counts as whichever was done, if that was tapped."""
    is_a_choice = tap.phase == "either" and tap.kind == "acted"
    return phase_of(tap.body["action"]) if is_a_choice else tap.phase


def _rounds(deal_id: str, deal: RealDeal) -> list[RoundRow]:
    seconds: defaultdict[int, float] = defaultdict(float)
    for tap in deal.taps:
        if tap.phase != "showdown":
            seconds[tap.round] += tap.seconds
    if len(seconds) < 2 or not _can_be_split(deal):  # nobody marked the rounds
        return []
    if _was_ended_early(deal):  # that round's time holds all those after it
        del seconds[max(seconds)]
    return [RoundRow(deal_id, number, round(total, 3)) for number, total in seconds.items()]


def _stamp(deal_id: str, deal: RealDeal, stamp: Tap) -> StampRow:
    """A stamp belongs to the moment at which it was made, and only sometimes to a move."""
    play = [tap for tap in deal.taps if tap.kind != "stamped"]
    before = next((tap for tap in reversed(play) if tap.number < stamp.number), None)
    after = next((tap for tap in play if tap.number > stamp.number), None)
    is_by_the_end = deal.ended_by == "showdown" and _is_by_the_end(stamp, before, after)
    phase, move = stamp.phase, None
    if is_by_the_end:
        phase = "showdown"
    elif stamp.is_after_the_end:
        phase = "after the deal"
    elif before and phase != "showdown" and stamp.at - before.at <= JUST_AFTER_SECONDS:
        move = before.body.get("action")
    elif after and after.kind == "ended" and _was_ended_early(deal):
        phase = None  # the recorder had stopped following the deal
    is_round_known = phase or deal.timing_only
    return StampRow(
        deal=deal_id,
        stamp=stamp.body["stamp"],
        round=stamp.round if is_round_known else nan,
        phase=phase,
        action=move,
        at=stamp.at,
        note=stamp.body.get("note") or None,
    )


def _is_by_the_end(stamp: Tap, before: Tap | None, after: Tap | None) -> bool:
    """Whether the tap that is nearest to it in time ended the deal, and is near enough."""
    neighbours = [tap for tap in (before, after) if tap]
    gap = min((abs(tap.at - stamp.at) for tap in neighbours), default=inf)
    nearest = (tap.kind for tap in neighbours if abs(tap.at - stamp.at) == gap)
    return gap <= SHOWDOWN_SECONDS and "ended" in nearest
