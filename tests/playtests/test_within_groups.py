"""Two versions among the same people."""

import numpy as np
import pandas as pd
import pytest

from playtests import measures
from playtests.frames.reading import read_frames
from playtests.journal import Prediction
from playtests.measures.comparing import answer_to_comparison
from playtests.measures.intervals import SHARE, Sample, difference
from playtests.measures.verdicts import judge, what_a_playtest_can_show
from tests.playtests.alternating_nights import SHORT, alternating, lengths, night_of, take_night

LENGTH = "length of a deal"
SHORTER = Prediction(LENGTH, "lower")


def length_in(table):
    return table.set_index("measure").loc[LENGTH]


def compared(log, *own):
    frames = read_frames(log)
    return measures.compare(
        frames.where(version="Standard"), frames.where(version=SHORT.name), *own
    )


def test_one_night_is_least_squares_on_the_version_and_on_practice():
    order = alternating(12)
    first, second = night_of(1, order, 2 / 3, 0.2)
    seconds = lengths(np.random.default_rng(1), order, 2 / 3, 0.2)
    causes = np.column_stack([np.ones(12), order, np.log(np.arange(1, 13))])
    effects, [squares], *_ = np.linalg.lstsq(causes, np.log(seconds))
    margin = 2.262 * np.sqrt(squares / 9 * np.linalg.inv(causes.T @ causes)[1, 1])
    before = seconds[~np.array(order)].mean()
    row = length_in(measures.compare(first, second))
    assert (row["how"], row["first"], row["deals"]) == ("same night", pytest.approx(before), 12)
    ends = before * (np.exp(effects[1] + np.array([0, -margin, margin])) - 1)
    assert row[["estimate", "low", "high"]].tolist() == pytest.approx(ends, abs=0.1)


def test_practice_is_not_taken_for_a_change_when_one_version_came_first(log):
    order = [False] * 6 + [True] * 6
    take_night(log, "Night", order, 600 * 0.8 ** np.log2(np.arange(1, 13)))
    row = length_in(compared(log))
    assert row["second"] < 0.75 * row["first"]
    assert (row["estimate"], row["sure"]) == (pytest.approx(0, abs=2), "no")


def test_groups_differences_drop_out(log):
    for name, pace, order in (
        ("Slow", 900, [0, 0, 1, 0, 0, 0]),
        ("Quick", 300, [1, 1, 0, 1, 1, 1]),
    ):
        take_night(log, name, order, [pace] * 6, names=[f"{name} {n}" for n in "ABCD"])
    row = length_in(compared(log))
    assert (row["first"], row["second"]) == (800, 400)
    assert (row["estimate"], row["sure"]) == (pytest.approx(0, abs=1e-6), "no")


@pytest.mark.parametrize("names", [("Ada", "Bo", "Cy", "Di"), ("Ed", "Flo", "Gus", "Hal")])
def test_the_same_people_on_two_nights_are_compared_with_themselves(log, names):
    take_night(log, "One", [False] * 8, [526 + 60 * (-1) ** n for n in range(8)])
    take_night(log, "Two", [True] * 8, [339 + 40 * (-1) ** n for n in range(8)], names=names)
    table, is_same = compared(log), "Ada" in names
    assert length_in(table)["how"] == ("same people" if is_same else "all play")
    assert (length_in(table)["high"] < 0) == is_same
    assert ("practice may explain" in answer_to_comparison(table).text) == is_same


def test_a_measure_of_ones_own_is_compared_as_the_kits_are(log):
    def my_length(frames):
        return measures.estimate(frames, frames.deals, "seconds", by="players", kind="time")

    order = alternating(12)
    take_night(log, "Night", order, lengths(np.random.default_rng(2), order, 0.6, 0.2))
    table = compared(log, my_length).set_index("measure")
    columns = ["first", "second", "estimate", "low", "high"]
    assert table.loc["my length", columns].tolist() == pytest.approx(table.loc[LENGTH, columns])
    with pytest.raises(ValueError, match=r"make it with measures\.estimate"):
        compared(log, measures.playtest_list)


def test_play_is_not_compared_within_groups_with_itself():
    frames, _ = night_of(1, alternating(12), 1, 0.2)
    assert set(measures.compare(frames, frames)["how"]) == {"all play"}


def test_a_night_of_twelve_deals_finds_a_third_off_and_seldom_finds_nothing_as_something():
    def held(ratio):
        nights = (night_of(seed, alternating(12), ratio, 0.2) for seed in range(25))
        return sum(judge(SHORTER, after, before).outcome == "held" for before, after in nights)

    assert held(2 / 3) >= 20
    assert held(1) <= 3


def test_verdicts():
    before, after = night_of(1, alternating(12), 0.5, 0.1)
    mean = after.deals["seconds"].mean()
    assert judge(SHORTER._replace(claim="higher"), after, before).outcome == "failed"
    assert judge(Prediction(LENGTH, "under", 2 * mean), after, None).outcome == "held"
    assert judge(Prediction(LENGTH, "over", 2 * mean), after, None).outcome == "failed"
    near = judge(Prediction(LENGTH, "under", 1.2 * mean), after, None)
    assert (near.outcome, near.more_deals % 6) == ("open", 0)
    assert "with other people" in near.wanted
    assert "would probably not tell" in judge(Prediction(LENGTH, "under", mean), after, None).wanted
    assert "none recorded" in judge(Prediction("comebacks", "higher"), after, before).found


def test_what_a_night_can_show_follows_how_much_deals_vary():
    even, _ = night_of(1, alternating(24), 1, 0.05)
    assert "a change of 32% in “length of a deal”" in what_a_playtest_can_show(
        LENGTH, even.nothing()
    )
    said = what_a_playtest_can_show(LENGTH, even)
    assert "vary as yours have" in said
    assert int(said.split("a change of ")[1].split("%")[0]) < 12


def test_what_a_night_can_show_does_not_take_the_change_itself_for_noise(log):
    take_night(log, "Night", alternating(12), [250 if b else 500 for b in alternating(12)])
    assert "a change of 8% in “length of a deal”" in what_a_playtest_can_show(
        LENGTH, read_frames(log)
    )


@pytest.mark.parametrize(("kind", "least", "most"), [("share", 0, 1), ("rating", 1, 5)])
def test_no_change_within_a_night_is_larger_than_its_scale(kind, least, most):
    def odd_one_out(frames):
        is_high = frames.deals["number"].isin([2, 3, 6])
        return measures.estimate(frames, frames.deals, least + is_high * (most - least), kind=kind)

    table = measures.compare(*night_of(1, alternating(8), 1, 0.2), odd_one_out)
    row = table.set_index("measure").loc["odd one out"]
    assert row["how"] == "same night"
    assert least - most <= row["low"] < row["estimate"] < row["high"] <= most - least


def test_no_change_among_many_groups_is_larger_than_its_scale():
    def sample_of(yeses):
        totals = np.array(yeses, float)
        return Sample(pd.RangeIndex(100), np.full(100, 10), totals, totals, 1000, SHARE)

    estimate, low, high, *_ = difference(sample_of([10] + [0] * 99), sample_of([0] + [10] * 99))
    assert (estimate, high) == (pytest.approx(0.98), 1)
    assert low < estimate
