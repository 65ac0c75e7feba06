"""The pictures that a site's pages show until their Python has started.

They come from running the cells on an empty log, in a process apart: the host's own may be wrong.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from blufflab import library, runner
from blufflab.runner.page import Cell, RunningPage
from blufflab.site.browser.visit import HAND_IN, SEND, stage_for
from engine.languages import Language, catalogues
from sessions.store.database import DATA_VARIABLE
from sessions.store.log import Log
from widgets.core.cells import Failure
from widgets.core.isolation import in_new_python
from widgets.core.stage import Stage
from widgets.core.stills import lifeless

MOST_SECONDS = 60
_BUILT_IN = (HAND_IN, SEND)


class DryRun(NamedTuple):
    stills: dict[str, list[str]]
    """In each language, for each code cell, the HTML of its first widget, if it has one."""
    faults: list[str]


def dry_run_pages(site: dict[str, Any]) -> dict[str, DryRun]:
    """By notebook. The kit's own run together, and each of the host's by itself."""
    sources = {name: [cell[0] for cell in page["cells"]] for name, page in site["pages"].items()}
    kits = [name for name in sources if library.is_kits_code(sources[name]) or name in _BUILT_IN]
    dry_runs = _run_in_new_python(site, kits)
    for name in sources.keys() - kits:
        dry_runs |= _run_in_new_python(site, [name])
    return dry_runs


def _run_in_new_python(site: dict[str, Any], names: list[str]) -> dict[str, DryRun]:
    with TemporaryDirectory() as scratch:
        _copy_catalogues(Path(scratch, "data", catalogues.FOLDER))
        dry_runs = in_new_python(
            f"{__name__}:_run_each",
            site,
            names,
            seconds=MOST_SECONDS * len(names),
            folder=Path(scratch),
            environment=runner.environment() | {DATA_VARIABLE: str(Path(scratch, "data"))},
        )
        try:
            return dict(zip(names, dry_runs, strict=True))
        except TimeoutError:
            fault = f"did not finish in {MOST_SECONDS} seconds"
        except ChildProcessError:
            fault = "crashed Python"
    return {name: DryRun({}, [f"The cells of {name}.ipynb {fault}."]) for name in names}


def _copy_catalogues(folder: Path) -> None:
    folder.mkdir(parents=True)
    for name, content in catalogues.compiled().items():
        (folder / name).write_bytes(content)


def _run_page(site: dict[str, Any], name: str) -> DryRun:
    faults, stills = [], {}

    def note(failure: Failure) -> Failure:
        faults.append(f"A cell of {name}.ipynb fails, and will show: {failure.line}")
        return failure

    for code in site["pages"][name]["languages"]:
        stills[code] = _stills(site, name, catalogues.language_called(code), note)
    return DryRun(stills, list(dict.fromkeys(faults)))


def _stills(
    site: dict[str, Any], name: str, language: Language, note: Callable[[Failure], Failure]
) -> list[str]:
    with Log.scratch() as log:
        Stage.of_kernel = stage_for(site, lambda: log, name, {})
        Stage.of_kernel.speak(language)
        cells = [Cell(*cell) for cell in site["pages"][name]["cells"]]
        page, stills = RunningPage("page", name, cells, lambda *_: None, note), []
        for number in range(len(cells)):
            first = next(iter(page.outputs_of(number)), {})
            stills.append(lifeless(page.screens[first["model"]].html) if "model" in first else "")
        page.close()
    return stills


def _run_each(site: dict[str, Any], names: list[str]) -> Iterator[DryRun]:
    return (_run_page(site, name) for name in names)
