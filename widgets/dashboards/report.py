"""Every dashboard as one file that opens offline."""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from markupsafe import Markup

from playtests.exporting.files import write_whole
from playtests.exporting.nameless import name_finder, with_numbers_for_names
from playtests.frames.frames import Frames
from playtests.frames.reading import read_frames
from sessions.store.database import DATA_VARIABLE
from sessions.store.log import Log
from widgets.core import assets, stills
from widgets.core.cells import Value
from widgets.core.pages import dashboards_in
from widgets.core.panel import templates
from widgets.core.screen import Screen
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor
from widgets.dashboards.filters import Filters
from widgets.dashboards.notebooks import outputs_of
from widgets.dashboards.piece import in_report

_MOST_MINUTES = 2


def filters_for(visitor: Visitor, given: Frames | None = None) -> Filters:
    return Filters(visitor, given, partial(report_apart, visitor))


def report_apart(visitor: Visitor, given: Frames | None, address: dict[str, str]) -> bytes:
    """In a Python of its own, since anyone's notebook may draw with Matplotlib, hang or crash."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "report.html")
        order = pickle.dumps((visitor.log.folder, visitor.notebooks, given, address, file))
        try:
            subprocess.run(
                [sys.executable, "-E", "-m", __name__],
                input=order,
                cwd=Path(__file__).parents[2],
                timeout=60 * _MOST_MINUTES,
                check=True,
            )
        except subprocess.TimeoutExpired:
            raise ValueError(
                f"A dashboard was still running after {_MOST_MINUTES} minutes."
            ) from None
        except subprocess.CalledProcessError:
            raise ValueError("The report could not be written. The terminal says why.") from None
        return file.read_bytes()


def write_report(
    data: Path, notebooks: Path | None, given: Frames | None, address: dict[str, str], file: Path
) -> None:
    """For a process that does nothing else. A dashboard's own cells may load the log too."""
    os.environ |= {DATA_VARIABLE: str(data), "MPLBACKEND": "agg"}
    with Log(data).verify() as log:
        with chdir(next(iter(dashboards_in(notebooks))).parent):  # as in Jupyter
            page = report(Visitor(log, notebooks=notebooks), given, address)
        write_whole(file, page)


def write_nameless_report(
    data: Path, dashboards: dict[Path, str], address: dict[str, str], file: Path
) -> None:
    with Log(data).verify() as log:
        frames = with_numbers_for_names(
            read_frames(log, address["source"] or None), name_finder(log)
        )
        write_whole(file, report(Visitor(log), frames, {}, dashboards))


def report(
    visitor: Visitor,
    given: Frames | None,
    address: dict[str, str],
    dashboards: dict[Path, str] | None = None,
) -> bytes:
    """Of the log, or of the frames ``given``, under the filters in ``address``."""
    reader = replace(visitor, query=address)
    stage = Stage(lambda: reader, served=True)
    stage.is_empty = False
    outer_stage, outer_mode = Stage.of_page.set(stage), in_report.set(True)
    try:
        panel = filters_for(reader, given)
        filters, writer = Screen(panel), _Writer()
        pages = [
            (
                title,
                [writer.html_of(each) for each in outputs_of(path, filters) if each is not filters],
            )
            for path, title in (dashboards or dashboards_in(visitor.notebooks)).items()
        ]
        for widget in (filters, *writer.widgets):
            widget.close()
    finally:
        in_report.reset(outer_mode)
        Stage.of_page.reset(outer_stage)
    page = templates().get_template("dashboards/report.html")
    style, script = Markup(assets.stylesheet()), writer.script()
    made_up, scope = panel.frames.is_example, panel.in_words()
    return page.render(
        pages=pages, scope=scope, made_up=made_up, style=style, script=script
    ).encode()


class _Writer:
    """Turns what cells show into HTML that needs no kernel."""

    def __init__(self) -> None:
        self.widgets: list[Any] = []
        self._has_plotly = False

    def html_of(self, output: Any) -> Markup:
        value = output.value if isinstance(output, Value) else output
        if hasattr(value, "to_plotly_json") and hasattr(value, "to_html"):
            self._has_plotly = True
            return Markup(value.to_html(full_html=False, include_plotlyjs=False))
        if hasattr(value, "model_id"):
            return Markup().join(self._widget(value))
        return Markup(output)

    def _widget(self, widget: Any) -> Iterator[Markup]:
        """A box gives its children, and a control says what it was set to."""
        self.widgets.append(widget)
        if isinstance(widget, Screen):
            yield Markup(f"<div>{stills.lifeless(widget.html)}</div>")
        elif getattr(widget, "description", "") and hasattr(widget, "value"):
            yield Markup('<p class="bl-quiet">{} {}</p>').format(widget.description, widget.value)
        for child in getattr(widget, "children", ()):
            yield self.html_of(Value(child, Markup()))

    def script(self) -> Markup:
        plotly = assets.plotly_script().read_text(encoding="utf-8") if self._has_plotly else ""
        return Markup(plotly.replace("</script", r"<\/script"))


if __name__ == "__main__":
    write_report(*pickle.load(sys.stdin.buffer))
