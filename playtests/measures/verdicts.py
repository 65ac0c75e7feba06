"""Whether a prediction about a version held, failed, or needs more deals."""

from collections.abc import Sequence
from datetime import date
from math import ceil, exp, nan
from typing import Any, NamedTuple

import pandas as pd

from engine.trinity import Rules
from engine.words import capital, counted, listed
from playtests.frames.frames import Frames
from playtests.journal import BOUNDS, Prediction
from playtests.measures.comparing import ALL_PLAY, FEWEST_DEALS, change_in
from playtests.measures.figures import LENGTH, MOVES, Figures, Measure
from playtests.measures.intervals import TAIL, playtests_needed
from playtests.measures.significance import Row
from playtests.measures.units import UNITS, gap_with_interval, with_interval
from playtests.measures.within_groups import (
    SAME_PEOPLE,
    SAME_PLAYTEST,
    USUAL_SPREAD,
    shared_deals,
    smallest_detectable_change,
    spread_of,
)
from sessions.versions import as_json

HELD, FAILED, OPEN = "held", "failed", "open"
ONE_WAY = 2 * TAIL
"""A direction that was named beforehand can be wrong by chance in only one way."""
PLAYTEST_LENGTHS = (8, 12, 16, 24)
"""In deals."""
MOST_DEALS = 200
_AMONG = {
    SAME_PLAYTEST: "within the same night, allowing for practice",
    SAME_PEOPLE: "by the same people on different nights, so practice may explain the change",
    ALL_PLAY: "from all the play under each, allowing for groups differing",
}
OF_WHOLE_PLAYTESTS = {"enjoyment"}
"""Measures from the questionnaire, which a playtest with two versions gives to neither."""
_PLAY_THEM_APART = (
    "The questionnaire is about a whole night, so give each version nights of its own. "
    "To alternate them, predict the rating of a deal."
)
_ON_SCREENS = "Only play on screens records this measure."
_NEEDS = {
    MOVES: "This measure needs play on screens, or a recorder who taps every move.",
    "best dealt hand wins": _ON_SCREENS,
    "comebacks": _ON_SCREENS,
}


class Verdict(NamedTuple):
    outcome: str
    found: str
    """What people's play shows."""
    wanted: str = ""
    """What would settle it."""
    more_deals: float = nan


def under(frames: Frames, rules: Rules) -> Frames:
    """The play under these rules, whatever they are called."""
    names = frames.deals.loc[frames.deals["rules"] == as_json(rules), "version"].unique()
    return frames.where(version=names[0]) if len(names) else frames.nothing()


def is_late(prediction: Prediction, played: Frames) -> bool:
    """Whether any of the version's deals had been played when the prediction was written."""
    written = pd.Timestamp(prediction.at, unit="s", tz="UTC")
    earlier_days = played.sessions["date"] < pd.Timestamp(date.fromtimestamp(prediction.at))
    is_undated = played.finished["started"].isna()
    held_earlier = played.sessions.loc[earlier_days, "session"].tolist()
    return bool(
        prediction.deals_by_then
        or (played.finished["started"] < written).any()
        or (is_undated & played.finished["session"].isin(held_earlier)).any()
    )


def judge(
    prediction: Prediction, played: Frames, parents: Frames | None, own: Sequence[Measure] = ()
) -> Verdict:
    """The verdict on a prediction, from the play under its version and under the parent."""
    needs = _NEEDS.get(prediction.measure, "")
    if played.finished.empty:
        return Verdict(OPEN, "Nobody has played it yet.", needs)
    figure = Figures(played, own).called(prediction.measure)
    if figure.row is None:
        deals = counted(len(played.finished), "deal")
        return Verdict(OPEN, f"It has had {deals}, but none recorded this measure.", needs)
    if prediction.claim in BOUNDS:
        return _against_bound(prediction, figure)
    if parents is None:
        return Verdict(OPEN, "It has no parent to be compared with.")
    before = Figures(parents, own).called(prediction.measure, like=figure)
    tail = TAIL if is_late(prediction, played) else ONE_WAY
    change = change_in(before, figure, shared_deals(parents, played), tail)
    if not change:
        wanted = "Its parent has no such figure yet."
        if prediction.measure not in OF_WHOLE_PLAYTESTS:
            wanted += " Alternate the two in one night."
        return Verdict(OPEN, _figure_in_words(prediction, figure), wanted)
    return _against_parent(prediction, change, figure.part, tail)


def _outcome(prediction: Prediction, row: Row, reference: float) -> str:
    if row["low"] <= reference <= row["high"]:
        return OPEN
    is_below = row["high"] < reference
    return HELD if is_below == (prediction.claim in ("lower", "under")) else FAILED


def _subject(prediction: Prediction, part: str) -> str:
    return capital(prediction.measure) + (f", {part}," if part else "")


def _figure_in_words(prediction: Prediction, figure: Any) -> str:
    row = figure.row
    basis = f"{counted(row['deals'], 'deal')} of {counted(row['playtests'], 'playtest')}"
    return f"{_subject(prediction, figure.part)} was {with_interval(row, figure.unit)}, in {basis}."


def _against_bound(prediction: Prediction, figure: Any) -> Verdict:
    """A bound is a claim about groups in general, so it is other groups that settle it."""
    row, bound = figure.row, prediction.bound or 0
    found = _figure_in_words(prediction, figure)
    if (outcome := _outcome(prediction, row, bound)) != OPEN:
        return Verdict(outcome, found)
    more = _more_playtests(row, bound)
    deals = more * row["deals"] / row["playtests"]
    if deals > MOST_DEALS:
        return Verdict(OPEN, found, _too_close("the bound"))
    is_leaning = (row["estimate"] < bound) == (prediction.claim == "under")
    wanted = (
        f"So far it is on the {'predicted' if is_leaning else 'wrong'} side, but groups differ. "
        f"About {counted(round(deals), 'more deal')}, in {counted(more, 'playtest')} with other "
        "people, would tell."
    )
    return Verdict(OPEN, found, wanted, round(deals))


def _more_playtests(row: Row, reference: float) -> int:
    """How many more would take the interval clear of the reference, if the estimate stays put."""
    gap = abs(row["estimate"] - reference)
    nearer = row["low"] if row["estimate"] > reference else row["high"]
    widest = max(row["estimate"] - row["low"], row["high"] - row["estimate"])
    error = row["error"] * abs(nearer - row["estimate"]) / widest
    return playtests_needed(error, row["playtests"], max(gap, error / 100))


def _too_close(to: str) -> str:
    return f"It is so close to {to} that {MOST_DEALS} more deals would probably not tell."


def _against_parent(prediction: Prediction, change: Row, part: str, tail: float) -> Verdict:
    unit, sides = change["unit"], (change["first_deals"], change["second_deals"])
    before, after = UNITS[unit].show_alike([change["first"], change["second"]])
    found = f"{_subject(prediction, part)} went from {before} to {after}{UNITS[unit].suffix}"
    basis = f"That compares {counted(sides[0], 'deal')} with {sides[1]:,}"
    if prediction.measure in OF_WHOLE_PLAYTESTS:
        answers = f"{counted(change['n'], 'answer')}, {_AMONG[change['how']]}"
        found += f": {gap_with_interval(change, unit)}. That is {answers}."
        return Verdict(_outcome(prediction, change, 0), found)
    if min(sides) < FEWEST_DEALS:
        more = sum(max(FEWEST_DEALS - side, 0) for side in sides)
        wanted = f"It needs at least {counted(more, 'more deal')}."
        return Verdict(OPEN, f"{found}. {basis}, which is too few to say.", wanted, more)
    found += f": {gap_with_interval(change, unit)}. {basis}, {_AMONG[change['how']]}."
    if change["how"] == SAME_PLAYTEST and tail == ONE_WAY:
        found += " You named the direction beforehand, so this is a 90% interval."
    if (outcome := _outcome(prediction, change, 0)) != OPEN:
        return Verdict(outcome, found)
    return Verdict(OPEN, found, *_what_would_tell(change))


def _what_would_tell(change: Row) -> tuple[str, float]:
    """In words, and as a number of deals if that is within reach."""
    if change["how"] == SAME_PLAYTEST:
        more, how = _more_alternating_deals(change), "alternating the two"
        out_of_reach = _too_close("no change")
    else:
        more = round(_more_playtests(change, 0) * change["deals"] / change["playtests"])
        how = "or far fewer in a long night that alternates the two"
        out_of_reach = "It would take a long night that alternates the two to tell."
    if more > MOST_DEALS:
        return out_of_reach, nan
    return f"About {counted(more, 'more deal')} would tell, {how}.", more


def _more_alternating_deals(change: Row) -> int:
    """In whole pairs. An interval narrows with the square root of the number of deals."""
    nearer_end = change["low"] if change["estimate"] > 0 else change["high"]
    times_too_wide = abs(nearer_end - change["estimate"]) / max(abs(change["estimate"]), 1e-9)
    deals = change["first_deals"] + change["second_deals"]
    return int(ceil(deals * (times_too_wide**2 - 1) / 2) * 2)


def what_a_playtest_can_show(name: str, frames: Frames, own: Sequence[Measure] = ()) -> str:
    """A sentence on how small a change alternating deals can find, given how these deals vary."""
    if name in OF_WHOLE_PLAYTESTS:
        return _PLAY_THEM_APART
    figure = Figures(frames, own).called(name)
    deals = pd.Index(frames.finished["deal"].astype(str)[-MOST_DEALS:])
    spread = spread_of(frames, figure.by_deal(deals), figure.unit) if figure.row else None
    if spread is None and name != LENGTH:
        return "After 8 deals that record it, the journal says how big a change a night can find."
    sizes = {}
    for length in PLAYTEST_LENGTHS:
        change = smallest_detectable_change(spread or USUAL_SPREAD, length, ONE_WAY)
        sizes[length] = _size(change, figure.unit)
    usual = sizes.pop(12)
    others = listed(f"{size} with {length} deals" for length, size in sizes.items())
    basis = "as yours have" if spread else f"by {USUAL_SPREAD:.0%}"
    return (
        f"A night of 12 alternating deals finds a change of {usual} in “{name}”, four times "
        f"in five. That becomes {others}. This supposes that deals vary {basis}."
    )


def _size(change: float, unit: str) -> str:
    if unit == "time":
        return f"{1 - exp(-change):.0%}"
    if unit in ("share", "points"):
        return f"{min(100 * change, 100):.0f} pts"
    return UNITS[unit].show(change).lstrip("+")
