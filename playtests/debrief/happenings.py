"""What happened, as plain counts: nothing here is estimated."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import NamedTuple

import numpy as np
import pandas as pd

from engine.words import counted
from playtests.analysis.opinions import rating_steps
from playtests.analysis.repertoire import card_actions, is_in_play
from playtests.analysis.sentences import duration
from playtests.feedback import DEAL_QUESTION, RATINGS, USUAL_SCALE
from playtests.frames.frames import Frames

_MOST_BINS, _MOST_QUESTIONS = 12, 20
_STEPS = (10, 30, 60, 120, 300, 600, 1800, 7200)


class Count(NamedTuple):
    title: str
    noun: str
    """What one of them is."""
    counts: dict[str, int]
    note: str = ""
    along_a_scale: bool = True


def of_play(frames: Frames) -> list[Count]:
    found = (*_lengths(frames), *_winners(frames), *_openings(frames), *_moves(frames))
    return [each for each in (*found, *_stamps(frames)) if any(each.counts.values())]


def _lengths(frames: Frames) -> Iterator[Count]:
    seconds = frames.finished["seconds"].dropna().to_numpy()
    if not len(seconds):
        return
    least, most = seconds.min(), np.quantile(seconds, 0.99, method="higher")
    step = next((s for s in _STEPS if s >= most / 20 and most // s - least // s < _MOST_BINS), 7200)
    first, last = int(least // step), int(most // step)
    counts = np.bincount(np.minimum(seconds // step, last).astype(int) - first)
    labels = [
        f"{n * step / 60:g}" if step >= 60 else f"{n * step // 60}:{n * step % 60:02}"
        for n in range(first, last + 1)
    ]
    labels[-1] += "+" * bool(seconds.max() >= (last + 1) * step)
    span = " to ".join(dict.fromkeys(map(duration, (least, seconds.max()))))
    yield Count("Minutes a deal", "deal", dict(zip(labels, counts.tolist(), strict=True)), span)


def _winners(frames: Frames) -> Iterator[Count]:
    seats, deals = frames.seats, frames.deals
    won = seats.loc[(seats["won"] > 0) & (seats["seat"] > 0), ["deal", "seat", "won"]]
    won = won.assign(players=frames.of_deal(won, "players"))
    won = won[deals["finished"].to_numpy()[frames.places(won)]]
    for players in sorted(won["players"].value_counts().index[:3]):
        these = won[won["players"] == players]
        alone = these.loc[these["won"] == 1, "seat"].value_counts()
        counts = {str(seat): int(alone.get(seat, 0)) for seat in range(1, int(players) + 1)}
        ties = these.loc[these["won"] < 1, "deal"].nunique()
        note = f"{players:.0f} players; seat 1 acts first"
        yield Count("The winning seat", "deal", counts | ({"tie": ties} if ties else {}), note)


def _openings(frames: Frames) -> Iterator[Count]:
    seats = frames.playing_seats
    sizes = seats.loc[seats["locked"] == 0, "opening"].value_counts()
    largest = ceil(max(sizes.index, default=0))
    counts = {str(size): int(sizes.get(size, 0)) for size in range(1, largest + 1)}
    locks = int((seats["locked"] == 1).sum())
    yield Count("Cards in an opening", "opening", counts | {"lock": locks}, counted(locks, "lock"))


def _moves(frames: Frames) -> Iterator[Count]:
    used = frames.card_tally.sum()
    names = [name for name in card_actions(frames) if is_in_play(frames, name)]
    counts = {name: int(used.get(name, 0)) for name in names}
    yield Count("Card actions", "action", counts, along_a_scale=False)


def _stamps(frames: Frames) -> Iterator[Count]:
    counts = {str(stamp): n for stamp, n in frames.stamps["stamp"].value_counts().items() if n}
    yield Count("The recorder’s stamps", "stamp", counts, along_a_scale=False)


def of_ratings(frames: Frames) -> list[Count]:
    coded = frames.coded_answers
    answers, of_deals = coded.responses, coded.rating_counts
    rated = answers.loc[answers["kind"] == "rating", ["question", "rating", "scale"]]
    codes, questions = pd.factorize(rated["question"])
    cells = codes * len(RATINGS) + rating_steps(rated["rating"])
    table = np.bincount(cells, minlength=len(questions) * len(RATINGS)).reshape(-1, len(RATINGS))
    commonest = np.sort(np.argsort(-table.sum(axis=1), kind="stable")[:_MOST_QUESTIONS])
    scales = rated["scale"].take(np.unique(codes, return_index=True)[1]).tolist()
    found = [_ratings(questions[n], table[n], _rescaling(scales[n])) for n in commonest]
    if len(of_deals):
        counts = np.bincount(rating_steps(of_deals.index), of_deals, len(RATINGS))
        found.append(_ratings(DEAL_QUESTION, counts, "dull to great"))
    return found


def _ratings(question: str, counts: Iterable[float], note: str = "") -> Count:
    labelled = zip(map(str, RATINGS), map(int, counts), strict=True)
    return Count(question, "rating", dict(labelled), note)


def _rescaling(scale: str) -> str:
    worst, best = map(int, scale.split(" to "))
    if worst > best:
        return "reversed, so that 5 is best"
    return "" if (worst, best) == USUAL_SCALE else f"asked as {scale}"


def not_recorded(frames: Frames) -> Iterator[str]:
    """What the next playtest could add, the cheapest first."""
    if frames.is_simulation:
        return
    if frames.coded_answers.responses.empty:
        yield "Ask the players for feedback: it takes them two minutes."
    deals = frames.finished
    if len(deals) and (deals["source"] == "screen").all():  # screens record all there is
        return
    if deals["seconds"].isna().all():
        yield "Time each deal."
    if frames.playing_seats[["seat", "won"]].dropna().empty:
        yield "Note each deal’s winner, and who acted first."
    if frames.card_tally.empty:
        yield "Note the card actions, with the recorder or the tally sheet."
