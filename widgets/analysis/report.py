"""Every dashboard page as one file that opens offline."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from playtests.analysis.inquiries import PAGES
from playtests.frames.frames import Frames
from playtests.frames.reading import read_frames
from sessions.store.log import Log
from widgets.analysis.charted import Charted
from widgets.analysis.comparison import Comparison, bodies_to_compare, sides_of
from widgets.analysis.overview import Overview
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
    return report(frames, bodies_to_compare(log, frames, source, {}), SOURCES[source or ""])


def report(frames: Frames, bodies: Mapping[str, Frames], scope: str) -> bytes:
    """``bodies`` are what may be compared: the commonest version is set beside each of the rest."""
    sides = sides_of(bodies)
    pairs: Sequence[tuple[str, ...]] = [(next(iter(sides)), other) for other in list(sides)[1:]][
        :_MOST_COMPARISONS
    ]
    pages: dict[str, list[Panel]] = {
        "Overview": [Overview(frames, static=True)],
        **{page: [Charted(page, frames, static=True)] for page in PAGES},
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
