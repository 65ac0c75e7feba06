import json
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from blufflab.cli import app
from playtests import measures
from playtests.frames.reading import read_frames
from playtests.measures.debrief import counts
from playtests.measures.debrief.findings import Debrief
from playtests.measures.shape import Shape
from playtests.measures.wording import answer
from tests.playtests.importing_support import take
from tests.playtests.made_up_nights import FAULTS, made_up_nights
from tests.playtests.support import FORM, last_seat_wins


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_leads_after_twelve_evenings(fault):
    first = measures.findings(made_up_nights(1, 12, (8, 8), fault)).iloc[0]
    assert first[["about", "strength"]].tolist() == [fault, "clear"]


@pytest.mark.slow
def test_a_fair_dull_game_seldom_gets_a_clear_finding():
    strengths = [measures.findings(made_up_nights(seed, 1 + seed % 4)) for seed in range(40)]
    assert sum("clear" in set(each["strength"]) for each in strengths) <= 2


def test_what_was_seen_is_told_in_counts_and_apart_from_what_is_inferred(log):
    take(log, FORM, last_seat_wins(4))
    frames = read_frames(log)
    found = {each.check.key: each for each in Debrief(frames).findings}
    assert list(found) == ["clarity", "last seat", "recover unused"]
    assert found["clarity"].text.startswith("All 4 players found the rules unclear")
    assert (
        found["last seat"].text == "The last seat won 4 of 4 deals, where a fair share is about 1."
    )
    assert "about once in 256" in found["last seat"].check.inferred
    assert "clear" not in {each.strength for each in found.values()}
    assert len(found["clarity"].comments(frames)) == 2
    assert found["recover unused"].comments(frames)["text"].tolist() == ["Action 3 baffled me"]
    assert found["recover unused"].variant.rules.recover_other == "steal"


@pytest.mark.parametrize(("rotating", "strength"), [(True, "clear"), (False, "seen")])
def test_a_seat_is_not_blamed_for_one_players_skill(log, rotating, strength):
    take(log, last_seat_wins(12, rotating))
    assert measures.findings(read_frames(log))["strength"].tolist() == [strength]


@pytest.mark.parametrize("deals", [1, 2, 4])
def test_no_interval_is_a_point_or_leaves_its_range(log, deals):
    take(log, FORM, last_seat_wins(deals), last_seat_wins(deals).replace("A,", "B,"))
    frames = read_frames(log)
    ranges = {"time": (0, 1e9), "share": (0, 1), "points": (-1, 1), "rating": (1, 5)}
    for name in ("deal_length", "seat_advantage", "wins_by_seat", "ratings", "favourite_actions"):
        table = getattr(measures, name)(frames)
        least, most = ranges[table.attrs["unit"]]
        assert len(table)
        assert ((least <= table["low"]) & (table["low"] < table["high"])).all()
        assert ((table["low"] <= table["estimate"] + 1e-6) & (table["high"] <= most)).all()
    assert measures.seat_advantage(frames)["high"].max() == pytest.approx(0.75)


def test_sheets_fill_the_openings_and_draw_no_zero_for_what_they_lack():
    frames = made_up_nights(1, 2)
    locks = int((frames.actions["cards"] == 5).sum())
    assert measures.lock_rate(frames).eval("estimate * n").tolist() == [pytest.approx(locks)]
    told = {each.title: each.counts for each in counts.of_play(frames)}
    assert told["Cards in an opening"]["lock"] == locks
    assert sum(told["Minutes a deal"].values()) == len(frames.deals)
    assert measures.action_uses(frames).empty


def test_a_phase_that_nobody_wrote_down_has_no_time(log):
    take(log, "actions")
    assert measures.time_by_phase(read_frames(log))["phase"].tolist() == ["cards"]


def test_summary_carries_the_findings_and_rounds_once(log):
    take(log, FORM, "session,deal,seconds\nA,1,9.4\nA,2,9.5\n")
    command = ["summary", "--data", str(log.folder)]
    assert "0 min 9 s" in (text := CliRunner().invoke(app, command).output)
    assert "1. All 4 players found the rules unclear" in text
    found = json.loads(CliRunner().invoke(app, [*command, "--json"]).output)["findings"]
    assert found == measures.findings(read_frames(log)).to_dict("records")


@pytest.mark.parametrize(("nights", "is_clear"), [(1, False), (8, True)])
def test_the_feedback_page_agrees_with_the_debrief_on_the_least_useful_action(
    log, nights, is_clear
):
    take(log, *(FORM.replace("A,", f"Night {n},") for n in range(nights)))
    frames = read_frames(log)
    card = answer(Shape(measures.favourite_actions(frames)))
    found = measures.findings(frames).set_index("about")["strength"]["recover unused"]
    assert "it is highest for “recover”, at 75%" in card.text.lower()
    assert (card.kind == "clear", found == "clear") == (is_clear, is_clear)


def test_a_seat_finding_says_when_bots_are_left_out(log):
    take(log, last_seat_wins(6))
    frames = read_frames(log)
    seats = frames.seats.assign(bot=["gentle"] * 4 + [None] * 20)
    assert "won 6 of 6 deals, where" in measures.findings(frames)["text"][0]
    found = measures.findings(replace(frames, seats=seats))
    assert "won 5 of 5 deals in which a person had it" in found["text"][0]
    unfinished = frames.deals.assign(finished=[False] + [True] * 5)
    found = measures.findings(replace(frames, deals=unfinished))
    assert "won 5 of 5 deals, where" in found["text"][0]
