"""Every dashboard page as one file that opens offline."""

from collections.abc import Mapping

import pandas as pd
from markupsafe import Markup

from playtests.analysis.inquiries import PAGES
from playtests.frames.frames import Frames
from playtests.frames.reading import read_frames
from playtests.simulation.studies import kept_studies
from sessions.store.log import Log
from widgets.analysis.charted import Charted
from widgets.analysis.claims import Claims
from widgets.analysis.comparison import Comparison, bodies_to_compare, sides_of
from widgets.analysis.debrief import Debrief
from widgets.analysis.sessions import Sessions
from widgets.core import assets
from widgets.core.panel import Panel, templates

SOURCES = {
    "": "People’s play",
    "screen": "On screens",
    "table": "At real tables",
    "sheet": "From sheets",
    "simulation": "Simulations",
    "example": "Made-up example",
}
_MOST_COMPARISONS = 6


def report_on(log: Log, source: str | None) -> bytes:
    frames = read_frames(log, source)
    bodies = bodies_to_compare(log, frames, source, {})
    return report(frames, bodies, kept_studies(log), SOURCES[source or ""])


def report(
    frames: Frames,
    bodies: Mapping[str, Frames],
    studies: pd.DataFrame,
    scope: str,
    compared: tuple[str, ...] = (),
) -> bytes:
    """After any two that are ``compared``, the commonest version is set beside each of the rest."""
    sides = sides_of(bodies)
    usual = [(next(iter(sides)), other) for other in list(sides)[1:]]
    chosen = [compared] if len(sides.keys() & set(compared)) == 2 else []
    pairs = list(dict.fromkeys((*chosen, *usual)))[:_MOST_COMPARISONS]
    pages: dict[str, list[Panel]] = {
        "Debrief": [Debrief(frames)],
        **{page: [Charted(page, frames, studies, static=True)] for page in PAGES},
        "Claims": [Claims(frames, static=True)],
        "Compare": [Comparison(sides, pair, static=True) for pair in pairs or [()]],
        "Sessions": [Sessions(frames)],
    }
    script = assets.plotly_script().read_text(encoding="utf-8") + "\n;" + assets.chart_script()
    html = (
        templates()
        .get_template("analysis/report.html")
        .render(
            pages=pages,
            scope=scope,
            made_up=frames.is_example,
            style=Markup(assets.stylesheet()),
            script=Markup(script.replace("</script", r"<\/script")),
        )
    )
    return html.encode()
