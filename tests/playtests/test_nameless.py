"""Names in what the designer wrote, not only in what players did."""

from dataclasses import fields

import pandas as pd

from blufflab import library
from engine.trinity import ACTIONS, Action, Rules
from playtests.design import Design
from playtests.exporting.nameless import name_finder, without_names
from playtests.frames.reading import read_frames
from playtests.measures.intervals import COLUMNS
from playtests.simulation.studies import keep_studies
from sessions.versions import Version, rules_in
from tests.playtests.importing_support import take
from widgets.dashboards.report import nameless_report


def test_no_name_is_left_in_a_question_or_a_house_rule(log):
    Design(log).save(Version("Ours", Rules(house_rules="Osric always deals.")))
    take(log, "session,version,deal,winner\nMill,Ours,1,Osric\n")
    take(
        log,
        "session,name,Did Osric teach well?,Did Vesper teach well?\n"
        "Mill,Osric,5,1\nMill,Vesper,4,2\n",
    )
    frames = without_names(read_frames(log), name_finder(log))
    for table in ("sessions", "players", "deals", "answers"):
        assert "Osric" not in getattr(frames, table).to_csv()
    assert "[name] always deals." in frames.deals["rules"].iloc[0]
    for column in ("topic", "question"):
        means = frames.answers.groupby(column)["rating"].mean().to_dict()
        assert means == {"Did [name] teach well?": 4.5, "Did [name] teach well? (2)": 1.5}


def test_an_action_that_is_called_after_a_player_is_renamed_everywhere(log):
    osric = Action("osric", looks="their bet", told="did an Osric on {them}")
    Design(log).save(Version("Ours", Rules(actions=(*ACTIONS, osric))))
    moves = ("Osric,osric,Swap", "Swap,swap,", "Vesper,vesper special,")
    rows = "".join(f"Mill,Ours,1,{move}\n" for move in moves)
    take(log, f"session,version,deal,player,action,target\n{rows}")
    take(log, "session,name,Which action was your favourite?\nMill,Swap,Osric\nMill,Osric,swap\n")
    frames = without_names(read_frames(log), name_finder(log))
    for table in fields(frames):
        assert "osric" not in getattr(frames, table.name).to_csv().lower()
    assert frames.actions["action"].tolist() == ["action-1", "swap", "action-2"]
    assert frames.answers["text"].tolist() == ["action-1", "swap"]
    assert rules_in(frames.deals["rules"].iloc[0]).named["action-1"].looks == "their bet"


def test_a_report_without_names_has_no_study_of_a_version_called_after_a_player(log):
    take(log, "session,deal,winner\nMill,1,Osric\n")
    figures = dict(zip(COLUMNS, (0.6, 0.55, 0.65, 0.02, 200, 200, 100), strict=True))
    about = {"study": "styles", "match": "lock v raid", "judge": "", "measure": "wins"}
    versions = ("Osric’s idea", "Short", "Long")
    keep_studies(log, pd.DataFrame([about | {"version": each} | figures for each in versions]))
    page = nameless_report(log.folder, library.kits_dashboards()).decode()
    assert "lock v raid" in page
    assert "Osric" not in page
