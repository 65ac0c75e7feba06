"""A site's HTML, drawn by Voila from the server's own templates, with a still of each widget."""

import asyncio
import posixpath
import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from jupyter_server.services.contents.filemanager import FileContentsManager
from voila.exporter import VoilaExporter

from blufflab.cells import add_placeholders, cells_to_run, code_cells
from blufflab.server import frame
from blufflab.server.typesetting import MathsRenderer
from blufflab.site.browser.visit import file_of, link_between, root_from
from blufflab.site.contents import Contents
from blufflab.site.stills import DryRun
from engine.languages import current, speaking

BUILD_MARK = "the-build-of-this-site"
_NOTEBOOK_LINK = re.compile(r'href="(?![a-z]+:)([^"#?]+)\.ipynb([^"]*)"')


def draw(contents: Contents, dry_runs: dict[str, DryRun], folder: Path) -> dict[str, str]:
    """By file. A thread of its own has no event loop yet, which a kernel's has."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, _draw_all(contents, dry_runs, folder)).result()


async def _draw_all(
    contents: Contents, dry_runs: dict[str, DryRun], folder: Path
) -> dict[str, str]:
    exporter = VoilaExporter(
        template_paths=[str(Path(__file__).with_name("templates")), str(frame.TEMPLATES)],
        template_file="site.html.j2",
        markdown_renderer_class=MathsRenderer,
        contents_manager=FileContentsManager(root_dir=str(folder)),
    )
    drawn = {}
    for name in contents.pages:
        for language in contents.languages_of(name):
            with speaking(language):
                stills = dry_runs[name].stills.get(language.code, [])
                drawn[file_of(name, language)] = await _draw_page(exporter, contents, name, stills)
    return drawn


async def _draw_page(exporter: Any, contents: Contents, name: str, stills: list[str]) -> str:
    notebook = deepcopy(contents.pages[name].notebook)
    link, root = partial(link_between, contents.pages, name), root_from(name)
    translations = {
        each: posixpath.basename(file_of(name, each)) for each in contents.languages_of(name)
    }
    assets = f"{root}assets-{BUILD_MARK}/"
    navigation = frame.Navigation(contents.menu(), link, root, assets, translations=translations)
    frame.describe(notebook, name, navigation, is_host=False)
    notebook.metadata["page"]["site"] = {
        "notebook": name,
        "language": current().code,
        "build": BUILD_MARK,
    }
    if cells_to_run(notebook, is_host=False):
        add_placeholders(notebook)
    for cell, still in zip(code_cells(notebook), stills, strict=False):
        cell.metadata["placeholder"]["still"] = still
    run = {"kernel_start": lambda _: "", "cell_generator": lambda notebook, _: notebook.cells}
    parts = exporter.generate_from_notebook_node(notebook, {}, run)
    html = "".join([part async for part, _ in parts])
    return _NOTEBOOK_LINK.sub(partial(_relink, link, name), html)


def _relink(link: Any, here: str, found: re.Match[str]) -> str:
    there = posixpath.normpath(posixpath.join(posixpath.dirname(here), unquote(found[1])))
    href = link(there)
    return "" if href.startswith("#") else f'href="{href}{found[2]}"'
