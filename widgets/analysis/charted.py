"""A page of charts. The feedback page adds what people wrote."""

import pandas as pd

from playtests.analysis.inquiries import PAGES
from playtests.analysis.opinions import comments
from playtests.frames.frames import Frames
from widgets.analysis.card import Card, Cards, as_download
from widgets.analysis.studies import STUDIES_BESIDE, study_cards
from widgets.core.panel import Download, Form, Panel

_MOST_COMMENTS = 200


class Charted(Panel):
    template = "analysis/charted.html"

    def __init__(
        self, page: str, frames: Frames, studies: pd.DataFrame, static: bool = False
    ) -> None:
        self.frames, self.static, self.has_comments = frames, static, page == "Feedback"
        self.cards = Cards([Card(*each, frames, static) for each in PAGES[page].items()])
        self.studies = study_cards(studies, frames, static, STUDIES_BESIDE.get(page, ()))
        self.sought, self.most = "", None if static else _MOST_COMMENTS

    def comments(self) -> pd.DataFrame:
        return comments(self.frames, self.sought)

    def search(self, form: Form) -> None:
        self.sought = form.text("words")

    def download_comments(self) -> Download:
        return as_download("comments", self.comments(), self.frames)
