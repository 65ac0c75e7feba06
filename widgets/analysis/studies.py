"""The lab's kept studies, as cards beside people's play."""

from collections.abc import Sequence

import pandas as pd

from playtests.frames.frames import Frames
from playtests.simulation.questions import study_inquiries
from widgets.analysis.card import Card

STUDIES_BESIDE = {"Choices": ("actions",), "Balance": ("seats", "skill", "styles")}


def study_cards(
    studies: pd.DataFrame, frames: Frames, static: bool, wanted: Sequence[str]
) -> list[Card]:
    if studies.empty or frames.is_example:
        return []
    found = study_inquiries(studies).items()
    return [Card(key, each, frames, static) for key, each in found if key.split()[0] in wanted]
