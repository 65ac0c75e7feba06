import re

import pytest
from distributed import Client, LocalCluster

from engine import liars, trinity
from playtests import lab, measures
from playtests.exporting.tidy import plain_rows
from playtests.frames import cache
from playtests.frames.reading import read_frames
from playtests.simulation import trials
from playtests.simulation.experiment import Experiment, outcome_of
from playtests.simulation.plans import swept
from playtests.simulation.running import Runner, local_executor
from sessions.tables.table import Table
from sessions.versions import STANDARD, Version
from tests.serving import until
from tests.widgets.support import Page
from widgets.core.visitor import Visitor
from widgets.lab.page import Lab


def results(executor):
    def own_bot(view, rng):
        return str(rng.choice(view.moves))

    bots = ["raid", own_bot, lab.searcher(100)]
    frames = lab.simulate(
        32, players=3, rules=lab.sweep("rounds", [1, 2]), bots=bots, executor=executor
    )
    duel = lab.duel("hold", "lock", 410, executor=executor)
    return plain_rows(frames.seats[["seat", "bot", "won", "chips"]]), plain_rows(duel)


@pytest.mark.slow
def test_a_seed_gives_one_result_on_threads_processes_and_dask(here, tmp_path):
    expected = results(here)
    assert len(expected[0]) == 2 * 32 * 3
    with local_executor(2) as executor:
        assert results(executor) == expected
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as client,
    ):
        assert results(client.get_executor()) == expected


def test_versions_meet_the_same_shuffles_with_seats_rotated_and_no_times(log, here):
    bots = {name: trinity.BOTS[name] for name in ("lock", "hold", "raid")}
    frames, _ = Experiment(swept([STANDARD], "allow_lock"), [3], bots, 6, 1).run(log, Runner(here))
    decks = [[d.start.body["deck"] for d in Table(log, s.id).deals] for s in log.streams("trinity")]
    assert decks[0] == decks[1]
    unlocked = frames.where(version="Without locking").deals["version"]
    assert unlocked.tolist() == ["Without locking"] * 6
    assert len(set(decks[0])) == 2
    assert set(frames.seats.groupby(["bot", "seat"], observed=True).size()) == {4}
    assert frames.deals["seconds"].isna().all()
    assert frames.actions["seconds"].isna().all()
    assert read_frames(log).deals.empty
    cache.discard(log.folder)
    assert plain_rows(read_frames(log, "simulation").seats) == plain_rows(frames.seats)


def test_a_cancelled_run_keeps_what_it_finished(log, here):
    runner = Runner(here, on_progress=lambda done, total: runner.cancelled.set())
    frames, _ = Experiment([STANDARD], [2], {"hold": trinity.BOTS["hold"]}, 600, 1).run(log, runner)
    assert len(frames.deals) == len(read_frames(log, "simulation").deals) == 200


def test_a_broken_bot_is_named_and_leaves_nothing(log, here):
    experiment = Experiment([STANDARD], [2], {"hasty": lambda view, rng: "fold"}, 2, 1)
    with pytest.raises(ValueError, match=r"“hasty” failed in the opening phase.*First put"):
        experiment.run(log, Runner(here))
    assert not log.streams()


@pytest.mark.slow
def test_each_level_beats_the_one_below(here):
    assert lab.duel("raid", "gentle", 200, executor=here).loc["chips", "low"] > 0
    assert lab.duel(lab.searcher(600), "lock", 200, executor=here).loc["wins", "low"] > 0.5
    for bots in (("odds", "gentle"), ("strong", "odds")):
        wins = lab.duel(*bots, 20, rules=liars.Rules(points=3), executor=here).loc["wins"]
        assert wins["estimate"] >= 0.6


def test_a_bot_against_itself_is_exactly_even(here):
    assert lab.duel("raid", "raid", 100, executor=here)["estimate"].tolist() == [0.5, 0]
    frames = lab.simulate(100, players=2, bots=["lock"], executor=here)
    assert measures.lock_rate(frames)["estimate"].tolist() == [1]


@pytest.mark.slow
def test_the_page_runs_an_own_bot_and_every_study(log):
    def stubborn(view, rng):
        return view.moves[0]

    page = Page(Lab(Visitor(log), [stubborn]))
    ticked = dict.fromkeys(["bot stubborn", "study skill", "study styles", "study actions"], "on")
    page.tap("Run the bots", deals="40", **ticked, **{"study deals": "4"})
    assert page.buttons("Cancel")
    until(lambda: page.buttons("Run the bots"), 120)
    assert "Bots played 40 deals" in page.text
    assert len(page.soup.select(".bl-chart")) == 10
    assert b"stubborn" in page.tap("Numbers: Which bot wins chips?").content
    page.tap("Delete all simulations")
    page.tap("Yes, delete")
    assert not log.streams()


@pytest.mark.parametrize(("option", "is_unused"), [("recover_other", True), ("allow_lock", False)])
def test_a_change_that_the_bots_never_used_is_said_to_be_untested(log, here, option, is_unused):
    bots = {name: trinity.BOTS[name] for name in ("lock", "hold")}
    frames, _ = Experiment(swept([STANDARD], option), [2], bots, 10, 1).run(log, Runner(here))
    assert ("never used the change" in outcome_of(frames, False)) == is_unused


@pytest.mark.slow
def test_stealing_is_tried_on_a_bot_that_steals(log, here, monkeypatch):
    monkeypatch.setattr(trials, "DEALS", 200)
    stealing = Version("Stealing", trinity.Rules(recover_other="steal"))
    trial = trials.Trial(STANDARD, stealing, 3, "recover when legal")
    trial.run(log, Runner(here))
    text = trial.outcome(log).text
    before, after = re.search(r"from ([\d.]+)% to ([\d.]+)%, by .*: a clear change", text).groups()
    assert float(after) > 2 * float(before)
