"""A site's HTML, drawn by Voila from the server's own templates, with a still of each widget."""

import asyncio
import posixpath
import re
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jupyter_server.services.contents.filemanager import FileContentsManager
from voila.exporter import VoilaExporter

import widgets
from blufflab.server import frame
from blufflab.server.light.placing import placed_by
from blufflab.server.typesetting import MathsRenderer
from blufflab.site.browser.visit import link_between, root_from, stage_for
from blufflab.site.contents import Contents
from sessions.store.log import Log
from widgets.core import stills
from widgets.core.stage import Stage

BUILD_MARK = "the-build-of-this-site"
_NOTEBOOK_LINK = re.compile(r'href="(?![a-z]+:)([^"#?]+)\.ipynb([^"]*)"')


def cells_of(notebook: Any) -> list[tuple[str | None, str]]:
    """Each code cell's place on the page, if it has one, and its source."""
    return [
        (f"cell-{number}" if frame.shows(cell, is_host=False) else None, cell.source)
        for number, cell in enumerate(notebook.cells)
        if cell.cell_type == "code"
    ]


def draw(contents: Contents, site: dict[str, Any], folder: Path) -> dict[str, str]:
    """By notebook. A thread of its own has no event loop yet, which a kernel's has."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, _draw_all(contents, site, folder)).result()


async def _draw_all(contents: Contents, site: dict[str, Any], folder: Path) -> dict[str, str]:
    exporter = VoilaExporter(
        template_paths=[str(Path(__file__).with_name("templates")), str(frame.TEMPLATES)],
        template_file="site.html.j2",
        markdown_renderer_class=MathsRenderer,
        contents_manager=FileContentsManager(root_dir=str(folder)),
    )
    run = {"kernel_start": lambda _: "", "cell_generator": lambda notebook, _: notebook.cells}
    drawn = {}
    for name, page in contents.pages.items():
        link, root = partial(link_between, contents.pages, name), root_from(name)
        surround = frame.Surround(contents.menu(), link, root, f"{root}assets-{BUILD_MARK}/")
        frame.describe(page.notebook, name, surround, is_host=False)
        page.notebook.metadata["page"]["site"] = {"notebook": name, "build": BUILD_MARK}
        pictures = copy_context().run(_stills, site, name, page.notebook)
        for number, cell in enumerate(page.notebook.cells):
            cell.metadata.update(place=f"cell-{number}", still=pictures.get(number, ""))
        parts = exporter.generate_from_notebook_node(page.notebook, {}, run)
        html = "".join([part async for part, _ in parts])
        drawn[name] = _NOTEBOOK_LINK.sub(partial(_relink, link, name), html)
    return drawn


def _stills(site: dict[str, Any], name: str, notebook: Any) -> dict[int, str]:
    """As a newcomer would see each widget. No notebook's own code is run here."""
    pictures = {}
    with Log.scratch() as log:
        Stage.of_page.set(stage_for(site, lambda: log, name, {}))
        for number, placed in (placed_by(notebook, ()) or {}).items():
            try:
                screen = getattr(widgets, placed.function)(*placed.arguments, **placed.keywords)
            except (ValueError, TypeError) as error:
                raise ValueError(f"{name}.ipynb, {placed.function}(): {error}") from None
            pictures[number] = stills.lifeless(screen.html)
            screen.close()
    return pictures


def _relink(link: Any, here: str, found: re.Match[str]) -> str:
    there = posixpath.normpath(posixpath.join(posixpath.dirname(here), unquote(found[1])))
    href = link(there)
    return "" if href.startswith("#") else f'href="{href}{found[2]}"'
