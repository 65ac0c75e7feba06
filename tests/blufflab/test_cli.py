import socket

import pytest

from tests.blufflab.support import blufflab, refusal, summary
from tests.playtests.importing_support import SHEETS

pytestmark = pytest.mark.slow


def test_an_empty_log(tmp_path):
    counts = summary(tmp_path)
    assert (counts["sessions"], counts["deals"], counts["median_deal_seconds"]) == (0, 0, None)


def test_simulations_repeat_and_appear_only_on_request(tmp_path):
    for folder in "ab":
        options = ["--deals", 30, "--players", 3, "--seed", 7, "--workers", 1 + (folder == "b")]
        printed = blufflab("simulate", *options, "--data", tmp_path / folder).stdout
        assert "Is the first or the last seat favoured?" in printed
    simulated = summary(tmp_path / "a", "--source", "simulation")
    assert (simulated["deals"], simulated["median_deal_seconds"]) == (30, None)
    assert simulated["actions"]["open"] == 90
    assert simulated == summary(tmp_path / "b", "--source", "simulation")
    assert summary(tmp_path / "a")["deals"] == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["summary", "--source", "dreams"], "no source 'dreams'"),
        (["simulate", "--players", "11"], "--players"),
        (["simulate", "--sweep", "rounds=0"], "rounds must be a whole number"),
        (["simulate", "--bot", "wizard"], "no bot 'wizard'"),
        (["import", "missing.csv"], "missing.csv cannot be used"),
        (["import", "a.csv", "--minutes", "--seconds"], "only one of --minutes and --seconds"),
        (["export", "night.pdf"], "no .pdf export"),
        (["serve", "--notebooks", "tests"], "has no home.ipynb"),
    ],
)
def test_refusals_name_their_cause(tmp_path, arguments, cause):
    assert cause in refusal(*arguments, "--data", tmp_path)


def test_an_unwritable_data_folder_is_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    message = refusal("serve", "--data", tmp_path / "file" / "data")
    assert "cannot be made" in message
    assert message.count("\n") == 1


def test_a_busy_port_is_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = refusal("serve", "--port", port, "--data", tmp_path)
    assert message == f"Port {port} is in use: choose another with --port.\n"


def test_sheets_in_and_an_archive_and_a_report_out(tmp_path):
    ours, theirs = ("--data", tmp_path / "ours"), ("--data", tmp_path / "theirs")
    ambiguous = SHEETS / "deals-ambiguous-date.csv"
    assert "--day-first" in refusal("import", SHEETS / "deals.csv", ambiguous, *ours)
    blufflab("import", *SHEETS.glob("*.csv"), "--month-first", *ours)
    blufflab("export", tmp_path / "all.jsonl", *ours)
    assert "Added 3 playtests" in blufflab("import", tmp_path / "all.jsonl", *theirs).stdout
    counts = summary(theirs[1])
    assert (counts["deals"], counts["responses"], counts["actions"]["swap"]) == (7, 3, 2)
    blufflab("report", tmp_path / "report.html", *theirs)
    assert "Let me pass" in (tmp_path / "report.html").read_text(encoding="utf-8")
