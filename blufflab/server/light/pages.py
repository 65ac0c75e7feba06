"""The HTML of pages. Voila draws it once for each notebook, since it holds nothing of a visit."""

from pathlib import Path
from typing import Any, NamedTuple

import nbformat
from voila.exporter import VoilaExporter

from blufflab import library
from blufflab.server import frame
from blufflab.server.light.placing import Placed, placed_by
from blufflab.server.light.stored import as_stored

KERNEL_MARK = "the-kernel-of-this-visit"


class Viewer(NamedTuple):
    """All that a page's HTML depends on, beside its notebook."""

    is_host: bool
    lets_others_in: bool


class Drawn(NamedTuple):
    html: str
    placed: dict[str, Placed] | None
    """The widgets by model id. None if a real kernel is needed; the HTML is then only the prose."""


class Pages:
    def __init__(self, exporter: VoilaExporter, root: str) -> None:
        self._exporter, self._root = exporter, root
        self._drawn: dict[tuple[str, Viewer], tuple[object, Drawn]] = {}

    async def get(self, name: str, path: Path, viewer: Viewer) -> Drawn:
        """A notebook that is saved again is drawn again."""
        saved = path.stat().st_mtime_ns, path.stat().st_size
        if self._drawn.get((name, viewer), (None,))[0] != saved:
            self._drawn[name, viewer] = saved, await self._draw(name, path, viewer)
        return self._drawn[name, viewer][1]

    async def _draw(self, name: str, path: Path, viewer: Viewer) -> Drawn:
        is_host = viewer.is_host
        notebook = as_stored(nbformat.read(path, as_version=4))
        placed = placed_by(notebook, library.shipped_asides())
        frame.describe(notebook, name, frame.Surround.served(is_host, self._root), is_host)
        notebook.metadata["page"]["prose_only"] = placed is None
        notebook.metadata["page"]["viewer"] = viewer._asdict()
        shown = {}
        for number, cell in enumerate(notebook.cells):
            if cell.cell_type == "code":
                cell.outputs = []
            if placed and number in placed and frame.shows(cell, is_host):
                shown[model := f"cell-{number}"] = placed[number]
                cell.outputs = [_screen_output(model)]
        run = {
            "kernel_start": lambda _: KERNEL_MARK if shown else "",
            "cell_generator": lambda notebook, _: notebook.cells,
        }
        parts = self._exporter.generate_from_notebook_node(notebook, {}, run)
        html = "".join([part async for part, _ in parts])
        return Drawn(html, None if placed is None else shown)


def _screen_output(model: str) -> Any:
    return nbformat.v4.new_output("display_data", metadata={"blufflab": {"screen": model}})
