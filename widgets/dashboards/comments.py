"""Everything that people wrote, with a search."""

import pandas as pd

from engine.words import counted
from playtests.measures import comments
from widgets.core.panel import Download, Form
from widgets.core.visitor import Visitor
from widgets.dashboards.piece import Data, Piece, as_download

_MOST_SHOWN = 200


class Comments(Piece):
    template = "dashboards/comments.html"

    def __init__(self, visitor: Visitor, data: Data) -> None:
        self.sought = ""
        super().__init__(visitor, data, "comments")

    def update(self) -> None:
        self.table = comments(self.frames, self.sought)
        self.shown = self.table[:_MOST_SHOWN] if self.is_live else self.table

    @property
    def value(self) -> pd.DataFrame:
        return self.table

    @property
    def caption(self) -> str:
        return counted(len(self.table), "comment")

    def search(self, form: Form) -> None:
        self.sought = form.text("words")
        self.update()

    def download_comments(self) -> Download:
        return as_download("comments", self.table, self.frames)
