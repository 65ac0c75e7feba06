"""What happened under one version, as plain counts: nothing here is estimated."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.words import counted
from playtests.feedback import DEAL_QUESTION, RATINGS, USUAL_SCALE
from playtests.frames.frames import Frames
from playtests.measures import timing
from playtests.measures.known_actions import card_actions
from playtests.measures.opinions import nearest_rating
from playtests.measures.seats import in_whole_deals, judged, with_openings
from playtests.measures.units import duration
from sessions.versions import rules_in

_MOST_BINS = 12
_MOST_QUESTIONS = 20
_MOST_TABLE_SIZES = 3
_BIN_SECONDS = (10, 30, 60, 120, 300, 600, 1800, 7200)


class Count(NamedTuple):
    title: str
    noun: str
    """What one of them is."""
    counts: dict[str, int]
    note: str = ""
    along_a_scale: bool = True
    left_out: int = 0
    """Deals in which it was not recorded."""


def of_play(frames: Frames) -> list[Count]:
    counters = _lengths, _winners, _endings, _openings, _moves, _stamps
    found = [each for counter in counters for each in counter(frames)]
    return [each for each in found if any(each.counts.values())]


def _lengths(frames: Frames) -> Iterator[Count]:
    """A deal with bots lacks their turns, so those are counted apart."""
    deals = frames.finished
    has_bots = deals["people"] < deals["players"]
    kinds = {"Minutes a deal": ~has_bots, "Minutes a deal, without the bots’ turns": has_bots}
    for title, these in kinds.items():
        seconds = timing.lengths(deals[these]).dropna()
        if len(seconds):
            untimed = these.sum() - len(seconds)
            yield Count(
                title, "deal", _binned(seconds), _median_and_range(seconds), left_out=untimed
            )


def _median_and_range(seconds: "pd.Series[float]") -> str:
    shortest, longest = duration(seconds.min()), duration(seconds.max())
    if shortest == longest:
        return shortest
    return f"median {duration(seconds.median())}, from {shortest} to {longest}"


def _binned(seconds: "pd.Series[float]") -> dict[str, int]:
    """The last bin takes in the longest hundredth, so that one stray deal flattens nothing."""
    least, most = seconds.min(), seconds.quantile(0.99, interpolation="higher")
    fitting = (s for s in _BIN_SECONDS if s >= most / 20 and most // s - least // s < _MOST_BINS)
    step = next(fitting, _BIN_SECONDS[-1])
    first, last = int(least // step), int(most // step)
    counts = np.bincount((seconds // step).clip(upper=last).astype(int) - first)
    labels = [
        f"{n * step / 60:g}" if step >= 60 else f"{n * step // 60}:{n * step % 60:02}"
        for n in range(first, last + 1)
    ]
    if seconds.max() >= (last + 1) * step:
        labels[-1] += "+"
    return dict(zip(labels, counts.tolist(), strict=True))


def _winners(frames: Frames) -> Iterator[Count]:
    """Only deals whose whole order is known, or the first seat's wins would be too many."""
    seats = judged(frames)
    known = seats.loc[in_whole_deals(frames, "seat") & seats["won"].notna(), "deal"]
    won = frames.seats[(frames.seats["won"] > 0) & frames.seats["deal"].isin(known)]
    sizes = frames.of_deal(won, "players")
    for players in sorted(sizes.value_counts().index[:_MOST_TABLE_SIZES]):
        these = won[sizes == players]
        outright = these.loc[these["won"] == 1, "seat"].value_counts()
        counts = {str(seat): int(outright.get(seat, 0)) for seat in range(1, int(players) + 1)}
        if shared := these.loc[these["won"] < 1, "deal"].nunique():
            counts["shared"] = shared  # a tie, or a team's win
        unknown = int((frames.finished["players"] == players).sum()) - sum(counts.values())
        note = f"{players:.0f} players; seat 1 acts first"
        yield Count("The winning seat", "deal", counts, note, left_out=unknown)


def _endings(frames: Frames) -> Iterator[Count]:
    stored = frames.finished["rules"]
    with_betting = [text for text in stored.dropna().unique() if rules_in(text).has_betting]
    ending = frames.finished.loc[stored.isin(with_betting), "ended_by"]
    counts = {each: int((ending == each).sum()) for each in ("showdown", "folds")}
    unknown = int(ending.isna().sum())
    yield Count("How deals ended", "deal", counts, along_a_scale=False, left_out=unknown)


def _openings(frames: Frames) -> Iterator[Count]:
    seats = with_openings(frames).dropna(subset="opening")
    sizes = seats.loc[seats["locked"] == 0, "opening"].astype(int).value_counts()
    counts = {
        str(size): int(sizes.get(size, 0)) for size in range(1, max(sizes.index, default=0) + 1)
    }
    counts["lock"] = int((seats["locked"] == 1).sum())
    unknown = frames.playing_seats["deal"].nunique() - seats["deal"].nunique()
    locks = counted(counts["lock"], "lock")
    yield Count("Cards in an opening", "opening", counts, note=locks, left_out=unknown)


def _moves(frames: Frames) -> Iterator[Count]:
    moves = frames.card_choices
    used = moves["action"].value_counts()
    offered = {name for text in frames.deals["rules"].unique() for name in rules_in(text).named}
    counts = {name: int(used.get(name, 0)) for name in card_actions(frames)}
    counts = {name: count for name, count in counts.items() if count or name in offered}
    unknown = len(frames.finished) - moves["deal"].nunique()
    yield Count("Card actions", "action", counts, along_a_scale=False, left_out=unknown)


def _stamps(frames: Frames) -> Iterator[Count]:
    counts = {str(stamp): n for stamp, n in frames.stamps["stamp"].value_counts().items() if n}
    yield Count("The recorder’s stamps", "stamp", counts, along_a_scale=False)


def of_ratings(frames: Frames) -> list[Count]:
    rated = frames.answers.loc[frames.answers["kind"] == "rating", ["question", "rating", "scale"]]
    commonest = set(rated["question"].value_counts().index[:_MOST_QUESTIONS])
    found = []
    for question, answers in rated.groupby("question", sort=False):
        if question in commonest:
            given = nearest_rating(answers["rating"]).value_counts()
            counts = {str(score): int(given.get(score, 0)) for score in RATINGS}
            is_of_a_deal = question == DEAL_QUESTION
            note = "dull to great" if is_of_a_deal else _rescaling(answers["scale"].iloc[0])
            found.append(Count(str(question), "rating", counts, note))
    return found


def _rescaling(scale: str) -> str:
    worst, best = map(int, scale.split(" to "))
    if worst > best:
        return "reversed, so that 5 is best"
    return "" if (worst, best) == USUAL_SCALE else f"asked as {scale}"


def not_recorded(frames: Frames) -> Iterator[str]:
    """What the next playtest could add, the cheapest first."""
    if frames.is_simulation:
        return
    if frames.answers["deal"].notna().all():
        yield "Ask the players for feedback: it takes them two minutes."
    deals = frames.finished
    if len(deals) and (deals["source"] == "screen").all():  # screens record all there is
        return
    if deals["seconds"].isna().all():
        yield "Time each deal."
    if judged(frames)[["seat", "won"]].dropna().empty:
        yield "Note each deal’s winner, and who acted first."
    if frames.card_choices.empty:
        yield "Note the card actions, with the recorder or the tally sheet."
