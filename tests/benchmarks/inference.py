"""Whether the intervals and findings keep their word: python -m tests.benchmarks.inference [PART]

`coverage`: bots play a population of made-up playtests, whose own means are the truth. Samples of
its playtests then give each row of each measure an interval.
`debrief`: fresh made-up sheets, with or without a planted fault, are imported and debriefed.
`alternation`: a group alternates two versions for 12 deals, and its prediction is judged.
"""

import sys
from functools import partial
from unittest.mock import patch

import numpy as np
import pandas as pd

from engine.trinity.bots.styles import STYLES
from playtests import measures
from playtests.frames.reading import read_frames
from playtests.measures import claims, figures
from playtests.measures.intervals import Sample, difference
from playtests.measures.verdicts import ONE_WAY
from playtests.measures.within_groups import contrast, shared_deals
from playtests.simulation import example
from sessions.store.log import Log
from tests.playtests.alternating_nights import alternating, lengths, night_of
from tests.playtests.made_up_nights import FAULTS, made_up_nights

SIZES, POPULATION, SAMPLES, DEBRIEFS = (1, 2, 3, 8, 40), 200, 500, 100
PLAYTESTS = 1000
DIFFERENCES = (0, 1, 2)
"""How much groups differ, as a multiple of what the priors expect."""
WITH_INTERVALS = (
    *("deal_length", "time_by_round", "time_by_phase", "time_by_action", "time_by_practice"),
    *("time_by_experience", "waiting", "action_shares", "action_uses", "action_mix", "sequences"),
    *("opening_sizes", "lock_rate", "lock_results", "betting", "seat_advantage", "wins_by_seat"),
    *("winning_hands", "ended_by_folds", "best_dealt_wins", "lead_changes", "comebacks"),
    *("kingmaking", "deck_runs_out", "ratings", "ratings_by_length", "ratings_by_winning"),
    *("favourite_actions", "authors_claims"),
)


class Night(example._Playtest):
    def __init__(self, log, number, differences):
        with patch.object(example, "_STEALING", example.STANDARD):
            super().__init__(log, number)
        vary = partial(self.rng.gauss, 0)
        self.styles = [np.exp(vary(0.5 * differences)) for _ in STYLES]
        self.pace, self.mood = np.exp(vary(0.2 * differences)), vary(0.4 * differences)

    def _think(self, state, player, deal):
        self.habits[player] = self.pace, self.chosen_styles(player, deal)
        return super()._think(state, player, deal)

    def chosen_styles(self, player, deal):
        rng = example.Random(f"{self.session.name} {list(self.habits).index(player)} {deal}")
        return rng.choices(list(STYLES.values()), self.styles) * 3

    def _rating(self, usual):
        return super()._rating(usual + self.mood)


def population(differences):
    with Log.scratch() as log, log.transaction():
        for number in range(POPULATION):
            with patch.object(example, "DEALS", 2 + number % 11):
                Night(log, number, differences).play()
        return read_frames(log, "example")


def samples_behind(measure, frames):
    """Each sample, or pair of samples, for which the measure gives an interval."""
    found, summary = [], Sample.summary

    def note(*sums):
        found.append(sums)
        return (summary if len(sums) == 1 else difference)(*sums)

    with (
        patch.object(Sample, "summary", note),
        patch.object(figures, "difference", note),
        patch.object(claims, "difference", note),
    ):
        measure(frames)
    return found


def drawn(sums, places, first_group=0):
    kept = places[places >= 0]
    parts = ("counts", "totals", "squares", "fair", "freedom")
    own = {part: value[kept] for part in parts if np.ndim(value := getattr(sums, part))}
    return sums._replace(groups=pd.RangeIndex(first_group, first_group + len(kept)), **own)


def covered(sums, playtests, draws, are_apart):
    """How many samples gave an interval, and how many of those held the truth."""
    places = [pd.Index(each.groups).astype("str").get_indexer(playtests) for each in sums]
    truth, hits = sums[-1].mean - sums[0].mean * (len(sums) - 1), []
    for draw in draws:
        parts = [
            drawn(each, own[draw[side * are_apart]], 1000 * side)
            for side, (each, own) in enumerate(zip(sums, places, strict=True))
        ]
        if all(len(part.counts) for part in parts):
            low, high = parts[0].interval() if len(parts) == 1 else difference(*parts)[1:3]
            assert low < high
            hits.append(low - 1e-9 <= truth <= high + 1e-9)
    return len(hits), sum(hits)


def coverage():
    every = {name: getattr(measures, name) for name in WITH_INTERVALS}
    for by in ("round", "seat", "experience"):
        every[f"action_shares by {by}"] = partial(measures.action_shares, by=by)
    every["compare"] = lambda frames: measures.compare(frames, frames)
    rng, rows = np.random.default_rng(1), []
    for differences in DIFFERENCES:
        frames = population(differences)
        for name, measure in every.items():
            for row, sums in enumerate(samples_behind(measure, frames)):
                for size in SIZES:
                    draws = rng.integers(POPULATION, size=(SAMPLES, 2, size))
                    counts = covered(sums, frames.sessions["session"], draws, name == "compare")
                    rows.append([differences, name, row, size, *counts])
    table = pd.DataFrame(rows, columns=["differences", "measure", "row", "size", "given", "held"])
    sums = table.groupby(["differences", "measure", "size"], sort=False)[["given", "held"]].sum()
    print(
        (100 * sums["held"] / sums["given"]).unstack(["differences", "size"]).round(1).to_string()
    )
    table = table[table["given"] >= SAMPLES / 2].assign(share=100 * table["held"] / table["given"])
    print(
        "The worst single row:", table.pivot_table("share", "differences", "size", "min"), sep="\n"
    )
    print(table[table["differences"] < 2].nsmallest(8, "share").to_string())


def debrief():
    for differences in DIFFERENCES:
        for size in SIZES:
            seeds = range(DEBRIEFS // 2 if size > 8 else DEBRIEFS)
            runs = (made_up_nights(seed, size, differences=differences) for seed in seeds)
            alarms = np.mean(["clear" in set(measures.findings(f)["strength"]) for f in runs])
            print(
                f"No fault, differences {differences}, {size} playtests: {alarms:.1%}", flush=True
            )
    for fault in FAULTS:
        for size in (1, 2, 5):
            runs = (made_up_nights(seed, size, (8, 8), fault) for seed in range(DEBRIEFS))
            found = pd.concat(map(measures.findings, runs)).query("about == @fault")
            if fault == "last seat":
                found = found[found["text"].str.extract(r"won (\d+)")[0].astype(int) > 2 * size]
            counts = found["strength"].value_counts().reindex(["clear", "likely", "seen"])
            shares = (counts.fillna(0).cumsum() / DEBRIEFS).map("{:.0%}".format)
            print(f"{fault}, {size} evenings: at least", shares.to_dict(), flush=True)


def alternation():
    """The journal's own sums, without the frames and sentences around them, which are slow."""
    order, rng = alternating(12), np.random.default_rng(1)
    deals = shared_deals(*night_of(0, order, 1, 0.2)).sort_values("practice")
    for spread in (0.15, 0.2, 0.25, 0.35):
        for ratio in (2 / 3, 1):
            held = shown = 0
            for _ in range(PLAYTESTS):
                seconds = {"mean": lengths(rng, order, ratio, spread), "n": 1}
                change = contrast(deals, pd.DataFrame(seconds, deals.index), "time")
                held += change.ends(ONE_WAY)[2] < 0
                _, low, high = change.ends()
                shown += not low <= 0 <= high
            print(
                f"Deals vary by {spread:.0%}, B is {ratio:.0%} of A: held {held / PLAYTESTS:.1%}, "
                f"95% interval leaves out zero {shown / PLAYTESTS:.1%}",
                flush=True,
            )


if __name__ == "__main__":
    parts = {"coverage": coverage, "debrief": debrief, "alternation": alternation}
    for part in sys.argv[1:] or parts:
        parts[part]()
