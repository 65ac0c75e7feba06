"""Running the dashboards' notebooks in this process, for ``dashboard()`` and for the report."""

import base64
import io
import json
import re
import sys
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

import mistune
from markupsafe import Markup

from widgets.core.cells import Output, Value, run_cells
from widgets.core.screen import Screen

shared_filters: ContextVar[Screen | None] = ContextVar("shared filters", default=None)
"""What ``widgets.filters()`` gives while these notebooks run, so that all show the same play."""
_MAGIC = re.compile(r"^%\w.*", re.MULTILINE)
_LINK_TO_A_NOTEBOOK = re.compile(r'<a href="[^":]*\.ipynb[^"]*">(.*?)</a>')
_HIDDEN = {"lab-only", "guest-only"}


def outputs_of(notebook: Path, filters: Screen) -> list[Output]:
    """All that a notebook shows, prose included, without its title."""
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        sources = ["".join(cell["source"]) for cell in cells]
    except (ValueError, KeyError, TypeError):
        message = Markup("<p>{} is not a notebook that can be read.</p>").format(notebook.name)
        return [Value(None, message)]
    code = [text for cell, text in zip(cells, sources, strict=True) if cell["cell_type"] == "code"]
    results = run_cells((_MAGIC.sub("", text) for text in code), notebook.stem)
    shown: list[Output] = []
    outer = shared_filters.set(filters)
    try:
        for cell, text in zip(cells, sources, strict=True):
            if cell["cell_type"] == "code":
                outputs = [*next(results), *_figures()]
            else:
                outputs = _prose(text) if cell["cell_type"] == "markdown" else []
            if _HIDDEN.isdisjoint(cell.get("metadata", {}).get("tags", [])):
                shown += [each for each in outputs if not _is_matplotlibs(each)]
    finally:
        shared_filters.reset(outer)
    return shown


def _prose(markdown: str) -> list[Output]:
    untitled = re.sub(r"\A\s*# .*", "", markdown)
    html = _LINK_TO_A_NOTEBOOK.sub(r"\1", str(mistune.html(untitled)))
    return [Value(None, Markup(f'<div class="bl-prose">{html}</div>'))] if html else []


def _figures() -> Iterator[Output]:
    """Those that a cell drew with Matplotlib, as Jupyter shows them."""
    if (pyplot := sys.modules.get("matplotlib.pyplot")) is None:
        return
    for number in pyplot.get_fignums():
        figure, png = pyplot.figure(number), io.BytesIO()
        figure.savefig(png, format="png", bbox_inches="tight")
        pyplot.close(figure)
        source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
        yield Value(None, Markup('<img class="bl-picture" alt="A figure" src="{}">').format(source))


def _is_matplotlibs(output: Output) -> bool:
    """The axes that a cell ends in are shown as their figure."""
    return isinstance(output, Value) and type(output.value).__module__.startswith("matplotlib")
