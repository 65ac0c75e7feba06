"""A chart's sentence leaves out nothing that changes what it means."""

import pandas as pd

from playtests import measures
from playtests.frames.reading import read_frames
from playtests.measures.shape import Shape
from playtests.measures.wording import answer
from tests.playtests.importing_support import take


def test_votes_say_what_they_were_for_when_only_one_question_was_asked(log):
    rows = "".join(f"Mill,{name},lock\n" for name in ("Ada", "Bo", "Cy", "Di"))
    take(log, "session,name,Which action was least useful?\n" + rows)
    text = answer(Shape(measures.favourite_actions(read_frames(log)))).text
    assert text.startswith("For “least useful”, ")
    assert "highest for “lock”, at 100%" in text


def test_figures_that_a_sentence_has_no_room_for_are_counted():
    table = pd.DataFrame({"version": list("ABCDE"), "deals": range(5)})
    assert answer(Shape(table)).text.endswith("Under C, it is 2. The chart has the other 2.")
