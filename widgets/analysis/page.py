"""The dashboard: deal lengths, time per round, and action choices."""

from collections.abc import Hashable

import plotly.graph_objects as go

from playtests.facts.reading import read_frames
from widgets.core.panel import Panel
from widgets.core.visitor import Visitor


class Dashboard(Panel):
    template = "analysis/page.html"

    def __init__(self, visitor: Visitor) -> None:
        self.log = visitor.log

    def stamp(self) -> Hashable:
        return tuple(self.log.streams("trinity"))

    def charts(self) -> dict[str, str]:
        frames = read_frames(self.log)
        deals = frames.deals[frames.deals["finished"]]
        if deals.empty:
            return {}
        lengths = go.Figure(go.Bar(y=(deals["seconds"] / 60).tolist())).add_hline(7)
        rounds = frames.rounds.groupby("round")["seconds"].median()
        counts = (
            frames.choices.groupby(["action", "round"], observed=True).size().unstack(fill_value=0)
        )
        figures = {
            "How long is a deal, in minutes, against the author’s 7?": lengths,
            "How many seconds does each round take?": go.Figure(go.Bar(y=rounds.tolist())),
            "Which actions are chosen in each round?": go.Figure(
                [go.Bar(name=name, y=row.tolist()) for name, row in counts.iterrows()]
            ),
        }
        return {title: figure.to_json() for title, figure in figures.items()}
