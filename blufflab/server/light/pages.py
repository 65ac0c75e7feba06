"""The HTML of pages. Voila draws it once for each notebook, since it holds nothing of a visit."""

from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from nbformat.v4 import new_code_cell, new_notebook
from voila.exporter import VoilaExporter

from blufflab import library
from blufflab.cells import add_placeholders, cells_to_run, code_cells, read_notebook
from blufflab.runner.needs import Code
from blufflab.server import frame
from blufflab.server.light.script import DASHBOARDS, Lane, Script, lane_for
from blufflab.server.light.stored import as_stored
from engine.languages import Language, speaking

KERNEL_MARK = "the-kernel-of-this-visit"


class Viewer(NamedTuple):
    """All that a page's HTML depends on, beside its notebook."""

    is_host: bool
    lets_others_in: bool
    dashboards: tuple[tuple[str, str], ...]
    root: str
    language: Language


class RenderedPage(NamedTuple):
    html: str
    """If a real kernel is needed, it is only the prose."""
    script: Script | None
    """For a light kernel, if there is a cell to show."""
    needs_real_kernel: bool


class _SavedNotebook:
    """A notebook as it was last saved."""

    def __init__(self, name: str, path: Path) -> None:
        self.name, self.path = name, path
        self._stamp = _stamp_of(path)
        self.sources = [cell.source for cell in code_cells(self.read())]
        self.rendered: dict[Viewer, RenderedPage] = {}
        self.why_real: str | None = None
        if why := Code(self.sources).why_a_real_kernel():
            self.give_real_kernel(why)

    @property
    def is_outdated(self) -> bool:
        return self._stamp != _stamp_of(self.path)

    @property
    def is_own(self) -> bool:
        return not library.is_kits_code(self.sources)

    def read(self) -> Any:
        """A damaged file becomes one failing cell, so that only the host is told the cause."""
        try:
            return as_stored(read_notebook(self.path))
        except ValueError as error:
            return new_notebook(cells=[new_code_cell(f"raise {error!r}")])

    def give_real_kernel(self, why: str) -> None:
        if self.why_real is None and self.is_own:
            print(f"{self.name}.ipynb starts a Python for each visitor: {why}.", flush=True)
        self.why_real, self.rendered = self.why_real or why, {}


def _stamp_of(path: Path) -> tuple[int, int]:
    return path.stat().st_mtime_ns, path.stat().st_size


class PageCache:
    def __init__(self, exporter: VoilaExporter) -> None:
        self._exporter = exporter
        self._saved: dict[str, _SavedNotebook] = {}

    def read(self, name: str, path: Path) -> _SavedNotebook:
        """A notebook that is saved again is read again."""
        if name not in self._saved or self._saved[name].is_outdated:
            self._saved[name] = _SavedNotebook(name, path)
        return self._saved[name]

    def read_all(self, folder: Path, prefix: str) -> list[_SavedNotebook]:
        """Those whose names begin so."""
        found = []
        for name, path in library.notebooks_in(folder).items():
            if name.startswith(prefix):
                with suppress(Exception):  # one odd file must not stop the server
                    found.append(self.read(name, path))
        return found

    def dashboards_lanes(self, folder: Path) -> set[Lane]:
        light = (each for each in self.read_all(folder, DASHBOARDS) if not each.why_real)
        return {lane_for(each.name, each.path, each.sources, is_host=True) for each in light}

    async def get(self, name: str, path: Path, viewer: Viewer) -> RenderedPage:
        saved = self.read(name, path)
        if viewer not in saved.rendered:
            saved.rendered[viewer] = await self._render(saved, viewer)
        return saved.rendered[viewer]

    def give_real_kernel(self, name: str, why: str) -> None:
        """From now on, until the notebook is saved again."""
        self._saved[name].give_real_kernel(why)

    def may_need_extensions(self, name: str) -> bool:
        return Code(self._saved[name].sources).may_need_extensions

    def describe(self, notebook: Any, name: str, viewer: Viewer) -> None:
        """Put what the template needs to know into the notebook's metadata."""
        saved, is_host = self._saved[name], viewer.is_host
        navigation = frame.Navigation.served(is_host, viewer.root, viewer.dashboards)
        with speaking(viewer.language):
            frame.describe(notebook, name, navigation, is_host)
        notebook.metadata["page"]["viewer"] = viewer._asdict() | {"language": viewer.language.code}
        if is_host and saved.is_own:
            notebook.metadata["page"]["why_real"] = saved.why_real

    async def _render(self, saved: _SavedNotebook, viewer: Viewer) -> RenderedPage:
        notebook, is_real = saved.read(), saved.why_real is not None
        self.describe(notebook, saved.name, viewer)
        notebook.metadata["page"]["prose_only"] = is_real
        cells = cells_to_run(notebook, viewer.is_host)
        for cell in code_cells(notebook):
            cell.outputs = []
        script = None
        if cells and not is_real:
            add_placeholders(notebook)
            script = Script(cells, lane_for(saved.name, saved.path, saved.sources, viewer.is_host))
        run = {
            "kernel_start": lambda _: KERNEL_MARK if script else "",
            "cell_generator": lambda notebook, _: notebook.cells,
        }
        parts = self._exporter.generate_from_notebook_node(notebook, {}, run)
        return RenderedPage("".join([part async for part, _ in parts]), script, is_real)
