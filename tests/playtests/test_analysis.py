"""The analysis on logs with planted effects."""

import re
from random import Random

import numpy as np
import pandas as pd
import pytest

from engine import parse_cards, trinity
from engine.trinity.rows import story_of
from playtests import measures
from playtests.frames.reading import read_frames
from playtests.measures.intervals import COLUMNS, SHARE, TIME, Sample, difference
from playtests.measures.shape import Shape
from playtests.measures.wording import answer
from tests.playtests.importing_support import take
from tests.sessions.support import finish, move, new_table


def planted(log, nights, deals, last_seat=0.25, learning=1.0, minutes=7, seed=1):
    """Four players. ``learning`` multiplies a deal's length each time the deals played double."""
    rng, lines = Random(seed), ["session,deal,players,first,winner,seconds"]
    for night in range(nights):
        pace = rng.lognormvariate(0, 0.1)
        for deal in range(1, deals + 1):
            seat = rng.choices(range(4), [(1 - last_seat) / 3] * 3 + [last_seat])[0]
            seconds = 60 * minutes * pace * learning ** np.log2(deal) * rng.lognormvariate(0, 0.2)
            lines.append(
                f"Night {night},{deal},4,{deal % 4 + 1},{(deal + seat) % 4 + 1},{seconds:.0f}"
            )
    take(log, "\n".join(lines))
    return read_frames(log)


def told(table, **how):
    return answer(Shape(table), **how)


def test_a_planted_seat_advantage_and_learning_curve_are_found(log):
    frames = planted(log, 20, 20, last_seat=0.4, learning=0.85, minutes=20)
    assert told(measures.seat_advantage(frames), against=0).text.startswith("“last seat” is above")
    last = measures.wins_by_seat(frames).iloc[-1]
    assert last["low"] < 0.4 < last["high"]
    assert (last["deals"], last["playtests"], last["fair"]) == (400, 20, 0.25)
    slope = measures.learning(frames).iloc[0]
    assert -0.18 < slope["low"] < -0.15 < slope["high"] < -0.12
    verdicts = measures.authors_claims(frames)["verdict"].tolist()
    assert verdicts == ["contradicted", "supported", *["not yet known"] * 3]


def test_nothing_is_found_where_nothing_was_planted(log):
    frames = planted(log, 20, 20)
    assert told(measures.seat_advantage(frames), against=0).kind == "level"
    assert told(measures.wins_by_seat(frames), against="fair").kind == "level"
    assert told(measures.time_by_practice(frames)).kind == "level"
    assert measures.authors_claims(frames)["verdict"].tolist()[:2] == ["supported", "not yet known"]


def test_one_playtest_is_never_certain_however_many_deals(log):
    length = measures.deal_length(planted(log, 1, 400)).iloc[0]
    assert 0.55 < length["low"] / length["estimate"] < 0.65
    assert 1.55 < length["high"] / length["estimate"] < 1.75


def test_a_card_says_what_there_is_and_asks_bots_for_no_playtests(log):
    table, says = measures.deal_length(planted(log, 2, 6)), "a deal takes {}"
    text = told(table, says=says).text
    assert re.fullmatch(r"A deal takes .* About \d+ more playtests? like these .*", text)
    table.attrs["group"] = "shuffle"
    assert re.search(r"About \d+ more deals would settle it.$", told(table, says=says).text)


def test_a_card_asks_for_no_more_play_once_its_question_is_answered(log):
    table, says = measures.deal_length(planted(log, 2, 6)), "a deal takes {}"
    assert told(table, says=says, against=3000).text.endswith("That is clearly below 50:00.")
    assert "would settle it" in told(table, says=says, against=table["estimate"][0]).text


def sums(groups, scale=TIME):
    counts, totals = np.array([[len(each), each.sum()] for each in groups]).T
    squares = sum((each**2).sum() for each in groups)
    return Sample(pd.Index([id(each) for each in groups]), counts, totals, squares, 0, scale)


@pytest.mark.parametrize("nights", [1, 2, 3, 8, 40, 120])
@pytest.mark.parametrize("kind", ["length", "share", "difference"])
@pytest.mark.slow
def test_intervals_cover_the_truth_at_least_about_95_times_in_100(nights, kind):
    rng, trials, covered = np.random.default_rng(nights), 300, 0

    def lengths():
        return [rng.normal(rng.normal(420, 60), 90, rng.integers(5, 16)) for _ in range(nights)]

    for _ in range(trials):
        if kind == "share":
            wins = [rng.random(rng.integers(5, 16)) < rng.beta(6, 14) for _ in range(nights)]
            truth, row = 0.3, sums(wins, SHARE).summary()
        elif kind == "length":
            truth, row = 420, sums(lengths()).summary()
        else:
            first, second = lengths(), lengths()
            truth, row = 0, difference(sums(first), sums(second))
        covered += row[1] <= truth <= row[2]
    assert 0.92 <= covered / trials <= (1 if nights < 120 else 0.98)


def test_bots_time_outs_and_unfinished_deals_stay_out(log, clock):
    table = new_table(log, people=2, bots=1)
    clock.wait(500)
    table.play(table.to_move, str(table.deal.state.legal_moves()[0]), table.turn, "timeout")
    finish(table, clock, seconds=5)
    table.start_deal(table.turn)
    clock.wait(99)
    move(table)
    frames = read_frames(log)
    turns = measures.time_by_action(frames)
    assert set(turns["estimate"]) == {5}
    assert set(turns["source"]) == {"with bots"}
    assert turns["n"].sum() == sum(e.body["by"] == "person" for e in table.deals[0].moves)
    assert measures.authors_claims(frames)["n"][0] == 0


def test_shares_count_only_turns_when_the_action_was_legal(log):
    table = new_table(log, trinity.Rules(rounds=2))
    for kind in [
        "open",
        "open",
        "swap",
        "add",
        "check",
        "check",
        "recover",
        "remove",
        "check",
        "check",
    ]:
        move(table, next(m for m in table.deal.state.legal_moves() if m.kind == kind))
    frames = read_frames(log)
    shares = measures.action_shares(frames).set_index("action")
    assert shares.loc["swap", ["estimate", "n"]].tolist() == [1 / 4, 4]
    assert shares.loc["recover", ["estimate", "n"]].tolist() == [1 / 2, 2]
    assert set(measures.sequences(frames)["sequence"]) == {"swap → recover", "add → remove"}
    assert measures.estimate(frames, frames.seats, "won", kind="wins")["estimate"][0] == 0.5


def test_a_last_attack_that_crowns_a_third_player():
    deck = parse_cards("As Ah 2c 3d 7h  Ks Kh 2d 4c 8h  9s 6h 2h 3c Jd  5s")
    states = [trinity.start(3, trinity.Rules(rounds=1), deck=deck)]
    for text in (
        "open As 2c",
        "open Ks Kh",
        "open 9s",
        "add Ah",
        "add 8h",
        "remove 0",
        *["check"] * 3,
    ):
        states.append(states[-1].apply(text))
    story = story_of(states)
    assert [story[key] for key in ("lead_changes", "comeback", "kingmaker", "deck_out")] == [
        1,
        1,
        1,
        0,
    ]


def test_locked_piles_are_all_luck_and_draw_poker_is_less():
    gaps = []
    for seed in range(300):
        states = [trinity.start(2, trinity.Rules(rounds=1), seed=seed)]
        while not states[-1].outcome:
            states.append(states[-1].apply(states[-1].legal_moves()[-(len(states) < 3)]))
        gaps.append(story_of(states)["luck_gap"])
    assert min(gaps) == 0
    assert 0.15 < np.mean(gaps) < 0.35


def rated(*means_and_sizes, margin=0.1):
    rows = [
        [name, mean, mean - margin, mean + margin, margin / 2, n, n, n]
        for name, (mean, n) in zip("abcdef", means_and_sizes, strict=False)
    ]
    table = pd.DataFrame(rows, columns=["name", *COLUMNS])
    table.attrs["unit"] = "rating"
    return table


def test_a_sentence_says_when_it_passes_over_a_mark_or_has_nothing_to_compare():
    alike = told(rated((3.69, 50), (3.7, 2), (3.71, 50))).text
    assert alike == "There is no clear difference: all are at 3.7."
    assert told(rated((2, 50), (3, 50), (5, 2))).text.endswith("seen only once or twice.")
    assert told(rated((1.5, 9))).text == (
        "There is a figure only for “a”, 1.5 (1.4 to 1.6), so there is nothing to compare."
    )


def test_two_versions_at_one_size_of_table_each_have_their_figure_told():
    table = rated((2, 50), (4, 40)).drop(columns="name")
    table.insert(0, "version", ["Standard", "Quick"])
    table.insert(0, "players", 3)
    assert told(table).text == (
        "There are figures only for 3 players. Under Standard, it is 2.0 (1.9 to 2.1). "
        "Under Quick, it is 4.0 (3.9 to 4.1)."
    )


@pytest.mark.parametrize(("gap", "kind"), [(0.09, "level"), (0.11, "likely"), (0.2, "clear")])
def test_words_agree_with_the_interval_beside_them(gap, kind):
    assert told(rated((3 + gap, 50), *[(3, 50)] * 5), against=3).kind == kind
