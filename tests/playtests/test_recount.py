"""Every count that the debrief and the measures give, beside a plain recount."""

from collections import Counter
from statistics import mean

import pytest

from playtests import measures
from playtests.frames.reading import read_frames
from playtests.measures.debrief import counts
from playtests.measures.debrief.findings import Debrief
from playtests.measures.shape import Shape
from playtests.measures.units import duration
from playtests.measures.wording import answer
from tests.playtests.evenings import OWN_QUESTION, WAYS, Evening, mixed_evenings


def known(deals, fact):
    return [value for deal in deals if (value := getattr(deal, fact)) is not None]


def totals(table, version, **labels):
    """The sum of the observations in some rows of a measure's table, and their number."""
    for label, value in (labels | {"version": version}).items():
        table = table[table[label] == value]
    return pytest.approx((table["estimate"] * table["n"]).sum(), abs=1e-3), table["n"].sum()


def recount_measures(frames, version, deals):
    lengths, endings = known(deals, "seconds"), known(deals, "by_folds")
    assert totals(measures.deal_length(frames), version) == (sum(lengths), len(lengths))
    assert totals(measures.ended_by_folds(frames), version) == (sum(endings), len(endings))
    edges = measures.seat_advantage(frames)
    for end in ("first", "last"):
        wins = known(deals, f"{end}_seat_won")
        assert totals(edges, version, seat=f"{end} seat") == (sum(wins) - len(wins) / 4, len(wins))
    openings = [size for sizes in known(deals, "openings") for size in sizes]
    assert totals(measures.lock_rate(frames), version) == (openings.count(5), len(openings))
    sizes, mix = measures.opening_sizes(frames), measures.action_mix(frames)
    for size in range(1, 6):
        assert totals(sizes, version, cards=size) == (openings.count(size), len(openings))
    actions = [action for deal in deals for action in deal.card_actions]
    for action in ("swap", "add", "recover", "remove"):
        assert totals(mix, version, action=action) == (actions.count(action), len(actions))
    bets = [move for deal in deals for move in deal.betting]
    folds, turns = totals(measures.betting(frames), version, action="fold")
    assert turns <= len(bets)
    assert folds.expected <= bets.count("fold") + 1e-3
    assert bool(turns) == bool(set(bets) - {"fold"})


def recount_what_happened(frames, deals):
    found = {count.title: count for count in counts.of_play(frames)}
    told = {title: (sum(each.counts.values()), each.left_out) for title, each in found.items()}
    facts = {
        "Minutes a deal": "seconds",
        "How deals ended": "by_folds",
        "The winning seat": "last_seat_won",
    }
    for title, fact in facts.items():
        recorded = len(known(deals, fact))
        assert (title in told) == bool(recorded)
        assert not recorded or told[title][0] == recorded
        assert (
            not recorded or title == "The winning seat" or told[title][1] == len(deals) - recorded
        )
    if endings := known(deals, "by_folds"):
        assert found["How deals ended"].counts["folds"] == sum(endings)
    if actions := Counter(action for deal in deals for action in deal.card_actions):
        assert Counter(found["Card actions"].counts) == actions


def recount_checks(checked, deals, evenings):
    checks = {check.key: check for check in checked.checks}
    lengths, endings = known(deals, "seconds"), known(deals, "by_folds")
    if len(lengths) > 1:
        assert checks["length"].figure.endswith(
            f"{len(lengths)} deals was {duration(mean(lengths))}"
        )
    if seen := checks["length"].seen:
        assert seen.startswith(f"{sum(each > 510 for each in lengths)} of {len(lengths)} deals")
        assert_says_what_is_left_out(seen, len(deals) - len(lengths))
    figure = f"{sum(endings)} of {len(endings)} deals ended by folds" if len(endings) >= 4 else ""
    assert checks["folds"].figure == figure
    assert bool(checks["folds"].seen) == bool(figure and mean(endings) > 0.6)
    if checks["folds"].seen:
        assert_says_what_is_left_out(checks["folds"].seen, len(deals) - len(endings))
    for end in ("first", "last"):
        wins, check = known(deals, f"{end}_seat_won"), checks[f"{end} seat"]
        if check.subject and len(wins) >= 4:
            assert f"won {round(sum(wins), 1):g} of {len(wins)} deals" in check.figure
        if check.seen:
            assert_says_what_is_left_out(check.seen, len(deals) - len(wins))
    votes = [vote for evening in evenings for vote in evening.least_useful]
    actions = [action for deal in deals for action in deal.card_actions]
    for name in ("swap", "add", "recover", "remove", "lock"):
        check = checks[f"{name} unused"]
        assert ("least useful" in check.seen) == (2 * votes.count(name) > len(votes))
        if actions and name != "lock":
            times = {1: "once", 2: "twice"}.get(actions.count(name), f"{actions.count(name)} times")
            assert check.figure.endswith(f"{times} in {len(actions)} card actions")
    for topic in ("enjoyment", "clarity", "control", "pace", "again", "deal", OWN_QUESTION.topic):
        ratings = [each for evening in evenings for each in evening.ratings.get(topic, ())]
        low, check = sum(each < 3 for each in ratings), checks.get(topic, checks["dull deals"])
        is_low = 2 * low > len(ratings) and mean(ratings) < 3
        if ratings:
            assert bool(check.seen) == is_low
            assert not is_low or low == len(ratings) or f"{low} of {len(ratings)} " in check.seen


def assert_says_what_is_left_out(text, deals):
    assert (f"leaves out {deals} deal" in text) if deals else ("leaves out" not in text)


def recount(log, evenings):
    frames = read_frames(log)
    every = [deal for evening in evenings for deal in evening.known]
    assert len(frames.finished) == len(every)
    for checked in Debrief(frames).checked:
        theirs = [evening for evening in evenings if evening.version.name == checked.version]
        deals = [deal for evening in theirs for deal in evening.known]
        recount_measures(frames, checked.version, deals)
        recount_what_happened(frames.where(version=checked.version), deals)
        recount_checks(checked, deals, theirs)
    for measure, fact in ((measures.ended_by_folds, "by_folds"), (measures.lock_rate, "openings")):
        if recorded := len(known(every, fact)):
            lost, text = len(every) - recorded, answer(Shape(measure(frames))).text
            assert (f"leaves out {lost} of {len(every)} deals" in text) == bool(lost)


@pytest.mark.slow
@pytest.mark.parametrize("way", WAYS)
def test_an_evening_by_each_way_in(log, clock, way):
    recount(log, [Evening(log, clock, 1, way)])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_evenings_of_two_versions_by_mixed_ways(log, clock, seed):
    recount(log, mixed_evenings(log, clock, seed))
