"""The kit's notebooks, and copies of them for editing."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from posixpath import dirname
from typing import Any

from widgets.core.pages import DASHBOARDS, dashboards_in
from widgets.core.pages import shipped as shipped

_MANIFEST = ".blufflab-copies.json"
"""Holds each copy's digest as it was copied, which tells whether it has been edited since."""


def checked(chosen: Path | None) -> Path:
    """The folder that ``--notebooks`` names, brought up to date, or else the kit's own."""
    folder = (chosen or shipped()).resolve()
    if not (folder / "home.ipynb").is_file():
        raise ValueError(
            f"{folder} has no home.ipynb. Give the folder that 'blufflab lab' made, "
            "such as bluff-lab-notebooks."
        )
    if (folder / _MANIFEST).is_file():
        with suppress(OSError):  # a folder that is read-only can still be served
            copy_to(folder, restore_deleted=False)
    return folder


def notebooks_in(folder: Path) -> dict[str, Path]:
    """Each notebook by its name, such as ``play/liars``. Hidden folders are left out."""
    found = {path.relative_to(folder).with_suffix(""): path for path in folder.rglob("*.ipynb")}
    return {
        name.as_posix(): path
        for name, path in sorted(found.items())
        if not any(part.startswith(".") for part in name.parts)
    }


def unlisted_in(folder: Path) -> list[str]:
    """The notebooks that someone added where no menu looks for them."""
    added = notebooks_in(folder).keys() - notebooks_in(shipped()).keys()
    return sorted(name for name in added if dirname(name) not in ("lessons", "dashboards"))


def is_kits_code(sources: Iterable[str]) -> bool:
    """Whether each of these cells is one of the kit's own, unchanged."""
    return _shipped_cells().issuperset(sources)


def kits_dashboards() -> dict[Path, str]:
    """Without any that someone added, which could load the log and show a name."""
    return {path: title for path, title in dashboards_in(None).items() if path.stem in DASHBOARDS}


@cache
def _shipped_cells() -> set[str]:
    notebooks = (json.loads(path.read_bytes()) for path in notebooks_in(shipped()).values())
    served = (each for each in notebooks if not _is_served_as_stored(each))
    cells = (cell for notebook in served for cell in notebook["cells"])
    return {"".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"}


def _is_served_as_stored(notebook: dict[str, Any]) -> bool:
    return bool(notebook["metadata"].get("blufflab", {}).get("stored"))


def copy_to(folder: Path, restore_deleted: bool = True) -> list[str]:
    """Copy or update the notebooks, and return the names of edited ones, which are left alone.

    A whole folder that was deleted, such as the solutions, is never restored.
    """
    folder.mkdir(parents=True, exist_ok=True)
    copied, edited = _read_manifest(folder), []
    for name, source in notebooks_in(shipped()).items():
        target, latest = folder / f"{name}.ipynb", _digest_of_cells(source)
        if not target.exists():
            if name in copied and not (restore_deleted and target.parent.is_dir()):
                continue
            _copy(source, target)
        elif (found := _digest_of_cells(target)) != latest:
            # The manifests of earlier releases hold the digests of whole files.
            if copied.get(name) not in (found, _digest(target.read_bytes())):
                edited.append(name)
                continue
            _copy(source, target)
        copied[name] = latest
    (folder / _MANIFEST).write_text(json.dumps(copied, indent=1), encoding="utf-8")
    return edited


def _read_manifest(folder: Path) -> dict[str, str]:
    try:
        return dict(json.loads((folder / _MANIFEST).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(source.read_bytes())


def _digest_of_cells(path: Path) -> str:
    """Running a notebook is no edit, though JupyterLab then saves its outputs by itself."""
    content = path.read_bytes()
    with suppress(ValueError, KeyError, TypeError, AttributeError):  # it is no notebook
        notebook = json.loads(content)
        if not _is_served_as_stored(notebook):
            cells = [
                (cell["cell_type"], source, cell["metadata"].get("tags", []))
                for cell in notebook["cells"]
                if (source := "".join(cell["source"]))
            ]
            content = json.dumps(cells).encode()
    return _digest(content)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
