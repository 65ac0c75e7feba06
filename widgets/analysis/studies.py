"""The lab's kept studies, as cards beside people's play."""

from collections.abc import Sequence

import pandas as pd

from playtests.analysis.inquiries import INQUIRIES
from playtests.frames.frames import Frames
from playtests.simulation.questions import inquiries
from widgets.analysis.card import Card

STUDIES_BESIDE = {"Choices": ("actions",), "Balance": ("skill", "styles")}


def study_cards(
    studies: pd.DataFrame, frames: Frames, static: bool, wanted: Sequence[str]
) -> list[Card]:
    if studies.empty or frames.is_example:
        return []
    found = inquiries(studies[studies["study"].isin(wanted)])
    return [
        Card(key, inquiry, frames, static)
        for key, inquiry in found.items()
        if key not in INQUIRIES and key.split()[0] in wanted
    ]
