"""Every dashboard as one file that opens offline."""

import os
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from playtests.exporting.nameless import name_finder, with_numbers_for_names
from playtests.frames.frames import Frames
from playtests.frames.reading import read_frames
from playtests.simulation.studies import copy_studies
from sessions.store.database import DATA_VARIABLE
from sessions.store.log import Log
from sessions.store.masking import masked
from widgets.core import assets, stills
from widgets.core.cells import Value
from widgets.core.isolation import in_new_python
from widgets.core.pages import dashboards_in
from widgets.core.panel import templates
from widgets.core.screen import Screen
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor
from widgets.dashboards.filters import Filters, in_report
from widgets.dashboards.notebooks import outputs_of

_MOST_MINUTES = 2


def filters_for(visitor: Visitor, given: Frames | None = None) -> Filters:
    return Filters(visitor, given, partial(_report_in_new_python, visitor))


def _report_in_new_python(visitor: Visitor, given: Frames | None, address: dict[str, str]) -> bytes:
    """Anyone's notebook may draw with Matplotlib, hang or crash."""
    arguments = visitor.log.folder, visitor.notebooks, given, address
    try:
        [page] = in_new_python(
            f"{__name__}:report_on_folder", *arguments, seconds=60 * _MOST_MINUTES
        )
    except TimeoutError:
        raise ValueError(f"A dashboard was still running after {_MOST_MINUTES} minutes.") from None
    except ChildProcessError:
        raise ValueError("The report could not be written. Check each dashboard.") from None
    return bytes(page)


def report_on_folder(
    data: Path, notebooks: Path | None, given: Frames | None, address: dict[str, str]
) -> bytes:
    """For a process that does nothing else. A dashboard's own cells may load the log too."""
    os.environ |= {DATA_VARIABLE: str(data), "MPLBACKEND": "agg"}
    dashboards_folder = next(iter(dashboards_in(notebooks))).parent
    with Log(data).verify() as log, chdir(dashboards_folder):  # as in Jupyter
        return report(Visitor(log, notebooks=notebooks), given, address)


def nameless_report(data: Path, dashboards: dict[Path, str], source: str | None = None) -> bytes:
    """Its pages get a log of their own, so that none can show a name from the real one."""
    with Log(data).verify() as log, Log.scratch() as nameless_log:
        is_name = name_finder(log)
        frames = with_numbers_for_names(read_frames(log, source), is_name)
        copy_studies(log, nameless_log, unless=lambda text: masked(text, is_name) != text)
        return report(Visitor(nameless_log), frames, {}, dashboards)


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
