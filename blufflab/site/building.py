"""Putting a site together, and writing it to a folder."""

import hashlib
import json
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

from blufflab import library
from blufflab.cells import cells_to_run
from blufflab.server import assets as served
from blufflab.site import bundle, compiling, pages, runtime, stills
from blufflab.site.browser.tab import SITE_FILE
from blufflab.site.contents import Contents
from widgets.core.screen import Screen
from widgets.lessons.own_levels import for_a_site
from widgets.opening import show
from widgets.site.builder import Builder, Built, Plan

_STATIC = Path(__file__).with_name("static")
_PYODIDE = f"pyodide-{runtime.VERSION}/"
_LISTING = "blufflab-site.json"
"""Names the files of a site, which alone may be replaced when it is built again."""


def build(
    plan: Plan, notebooks: Path | None = None, runtime_folder: Path | None = None
) -> tuple[dict[str, bytes], list[str]]:
    """The files by their paths, and a sentence for each thing that was left out or fails."""
    folder = library.checked(notebooks)
    contents = Contents(plan, folder)
    pyodide = runtime.files(runtime_folder)  # first, as it may be refused
    site = _description(plan, contents, folder)
    dry_runs = stills.dry_run_pages(site)
    drawn = pages.draw(contents, dry_runs, folder)

    code = compiling.compiled(bundle.python_files(), pyodide)
    del pyodide[runtime.LIBRARY]  # the compiled one goes with the kit's assets
    python = {_PYODIDE + name: content for name, content in pyodide.items()}
    assets = _assets(code.kit | {SITE_FILE: json.dumps(site).encode()}, code.library, python)

    build_hash = _build_hash(assets, contents)
    files = {
        file: html.replace(pages.BUILD_MARK, build_hash).encode() for file, html in drawn.items()
    }
    files |= {f"assets-{build_hash}/{name}": content for name, content in assets.items()}
    files |= python
    files["manifest.json"] = _manifest(plan, f"assets-{build_hash}/")
    files["licences.txt"] = bundle.licences().encode()
    offline = {"build": build_hash, "files": list(map(quote, files)), "runtime": _PYODIDE}
    files["offline.js"] = _script(offline, "home.js", "offline.js")
    files[".nojekyll"] = b""
    files[_LISTING] = json.dumps(list(files), indent=1).encode()

    failing_cells = [fault for name in contents.pages for fault in dry_runs[name].faults]
    return files, contents.left_out + failing_cells + code.faults


def _description(plan: Plan, contents: Contents, folder: Path) -> dict[str, Any]:
    """All that the Python in a visitor's browser is told of its site."""
    return {
        "pages": {name: _page_description(contents, name) for name in contents.pages},
        "levels": for_a_site(folder, contents.pages) if plan.course else [],
        "versions": plan.playtest and [each._replace(note="").to_body() for each in plan.versions],
        "rulebooks": plan.playtest and list(plan.rulebooks),
        "questions": plan.playtest and [question._asdict() for question in plan.questions],
    }


def _page_description(contents: Contents, name: str) -> dict[str, Any]:
    page = contents.pages[name]
    return {
        "part": page.part,
        "cells": cells_to_run(page.notebook, is_host=False),
        "languages": [language.code for language in contents.languages_of(name)],
    }


def _build_hash(assets: dict[str, bytes], contents: Contents) -> str:
    """Differs from build to build, so that no browser keeps an outdated copy."""
    prose = [cell.source for page in contents.pages.values() for cell in page.notebook.cells]
    return hashlib.sha256(b"".join([*assets.values(), json.dumps(prose).encode()])).hexdigest()[:12]


def _assets(
    kit_files: dict[str, bytes], stdlib: bytes, python: dict[str, bytes]
) -> dict[str, bytes]:
    kit = bundle.zipped(kit_files)
    fetched = [kit, stdlib, *(each for name, each in python.items() if not name.endswith(".js"))]
    worker = {"runtime": f"../{_PYODIDE}", "bytes": sum(map(len, fetched))}
    return {
        "kit.zip": kit,
        runtime.LIBRARY: stdlib,
        "worker.js": _script(worker, "home.js", "storage.js", "python.js", "worker.js"),
        "site.js": served.page_script(_text("language.js"), _text("site.js")).encode(),
        "page.css": (served.page_styles() + _text("site.css")).encode(),
        "icon.svg": served.ICON.read_bytes(),
        "icon.png": (_STATIC / "icon.png").read_bytes(),
    }


def _text(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def _script(site: object, *names: str) -> bytes:
    return "\n".join([f"const SITE = {json.dumps(site)};", *map(_text, names)]).encode()


def _manifest(plan: Plan, assets_folder: str) -> bytes:
    icon = {"src": f"{assets_folder}icon.png", "sizes": "512x512", "type": "image/png"}
    manifest = {
        "name": "Bluff Lab" if plan.course else "Trinity Poker",
        "start_url": "index.html",
        "display": "standalone",
        "theme_color": "#0c432b",
        "background_color": "#f7f4ec",
        "icons": [icon, icon | {"purpose": "maskable"}],
    }
    return json.dumps(manifest, indent=1).encode()


def write(files: dict[str, bytes], folder: Path) -> None:
    """In place of an earlier build. Whatever else is there, such as a repository, stays."""
    former = _listed_in(folder)
    if taken := [name for name in files if name not in former and (folder / name).exists()]:
        raise ValueError(
            f"{folder / taken[0]} is not from an earlier site, so nothing was written. Choose an "
            "empty folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _LISTING).write_text(json.dumps([*former, *files]), "utf-8")  # in case it is stopped
    for name in former - files.keys():
        (folder / name).unlink(missing_ok=True)
        for parent in list(PurePosixPath(name).parents)[:-1]:
            if (folder / parent).is_dir() and not any((folder / parent).iterdir()):
                (folder / parent).rmdir()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _listed_in(folder: Path) -> set[str]:
    try:
        names = [*json.loads((folder / _LISTING).read_bytes()), _LISTING]
        return {n for n in names if (folder / n).resolve().is_relative_to(folder.resolve())}
    except (OSError, ValueError, TypeError):
        return set()


def site_builder(part: str) -> Screen:
    """The page on which a host builds a site. It begins with ``"course"`` or ``"playtest"``."""

    def as_zip(plan: Plan, notebooks: Path | None) -> Built:
        files, left_out = build(plan, notebooks)
        return Built(bundle.zipped(files), left_out)

    return show(lambda visitor: Builder(visitor, part, as_zip), host_only=True)
