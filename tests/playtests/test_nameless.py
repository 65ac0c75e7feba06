"""Names in what the designer wrote, not only in what players did."""

from engine.trinity import Rules
from playtests.design import Design
from playtests.exporting.nameless import name_finder, without_names
from playtests.frames.reading import read_frames
from sessions.versions import Version
from tests.playtests.importing_support import take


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
