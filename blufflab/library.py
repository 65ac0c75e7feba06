"""The kit's notebooks, and copies of them for editing."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from widgets.core.pages import DASHBOARDS, dashboards_in
from widgets.core.pages import shipped as shipped

_MANIFEST = ".blufflab-copies.json"


def checked(chosen: Path | None) -> Path:
    """The folder that ``--notebooks`` names, or else the kit's own.

    Copies that an earlier release made are given the notebooks that are new since then.
    """
    folder = (chosen or shipped()).resolve()
    if not (folder / "home.ipynb").is_file():
        raise ValueError(f"{folder} has no home.ipynb: fill it with 'blufflab lab {chosen}'.")
    if (folder / _MANIFEST).is_file():
        with suppress(OSError):
            copy_to(folder, only_new=True)
    return folder


def notebooks_in(folder: Path) -> dict[str, Path]:
    """Each notebook by its name, such as ``play/liars``. Hidden folders are left out."""
    found = {path.relative_to(folder).with_suffix(""): path for path in folder.rglob("*.ipynb")}
    return {
        name.as_posix(): path
        for name, path in sorted(found.items())
        if not any(part.startswith(".") for part in name.parts)
    }


def is_kits_code(sources: Iterable[str]) -> bool:
    """Whether each of these cells is one of the kit's own, unchanged."""
    return _shipped_cells().issuperset(sources)


def kits_dashboards() -> dict[Path, str]:
    """Without any that someone added, which could load the log and show a name."""
    return {path: title for path, title in dashboards_in(None).items() if path.stem in DASHBOARDS}


@cache
def _shipped_cells() -> set[str]:
    notebooks = (json.loads(path.read_bytes()) for path in notebooks_in(shipped()).values())
    served = (each for each in notebooks if not each["metadata"].get("blufflab", {}).get("stored"))
    cells = (cell for notebook in served for cell in notebook["cells"])
    return {"".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"}


def copy_to(folder: Path, only_new: bool = False) -> list[str]:
    """Copy or update the notebooks, and return the names of edited ones, which are left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        copied = dict(json.loads((folder / _MANIFEST).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        copied = {}
    edited = []
    for name, source in notebooks_in(shipped()).items():
        target = folder / f"{name}.ipynb"
        if only_new and (name in copied or target.exists()):
            continue
        if target.exists() and _digest(target) not in (copied.get(name), _digest(source)):
            edited.append(name)
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(source.read_bytes())
        copied[name] = _digest(source)
    (folder / _MANIFEST).write_text(json.dumps(copied, indent=1), encoding="utf-8")
    return edited


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
