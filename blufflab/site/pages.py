"""A site's HTML, drawn by Voila from the server's own templates, with a still of each widget."""

import asyncio
import posixpath
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jupyter_server.services.contents.filemanager import FileContentsManager
from voila.exporter import VoilaExporter

from blufflab.server import frame, places
from blufflab.server.typesetting import MathsRenderer
from blufflab.site.browser.visit import link_between, root_from
from blufflab.site.contents import Contents
from blufflab.site.stills import Tried

BUILD_MARK = "the-build-of-this-site"
_NOTEBOOK_LINK = re.compile(r'href="(?![a-z]+:)([^"#?]+)\.ipynb([^"]*)"')


def draw(contents: Contents, tried: dict[str, Tried], folder: Path) -> dict[str, str]:
    """By notebook. A thread of its own has no event loop yet, which a kernel's has."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, _draw_all(contents, tried, folder)).result()


async def _draw_all(contents: Contents, tried: dict[str, Tried], folder: Path) -> dict[str, str]:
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
        if places.cells_to_run(page.notebook, is_host=False):
            places.mark(page.notebook)
        for cell, still in zip(places.code_cells(page.notebook), tried[name].stills, strict=False):
            cell.metadata["place"]["still"] = still
        parts = exporter.generate_from_notebook_node(page.notebook, {}, run)
        html = "".join([part async for part, _ in parts])
        drawn[name] = _NOTEBOOK_LINK.sub(partial(_relink, link, name), html)
    return drawn


def _relink(link: Any, here: str, found: re.Match[str]) -> str:
    there = posixpath.normpath(posixpath.join(posixpath.dirname(here), unquote(found[1])))
    href = link(there)
    return "" if href.startswith("#") else f'href="{href}{found[2]}"'
