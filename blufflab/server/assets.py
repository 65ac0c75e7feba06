"""Scripts and styles. Only files listed at start are served, each compressed once."""

import asyncio
import gzip
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import tornado.web

from widgets.core import assets

_WIDGET_EXTENSIONS = {
    "@jupyter-widgets/jupyterlab-manager",
    "@voila-dashboards/widgets-manager8",
    "anywidget",
}
_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".wasm": "application/wasm",
    ".ttf": "font/ttf",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}
_STATIC = Path(__file__).parent / "static"
ICON = _STATIC / "icon.svg"
_PATIENT_ANYWIDGET = (b"AbortSignal.timeout(2000)", b"new AbortController().signal")
"""anywidget gives a widget 2 s to start, then drops its messages for good. Phones need more."""

Files = dict[str, Path | str]


def catalogue(static_paths: Iterable[str], extension_paths: Iterable[str]) -> Files:
    """Each URL's file or text. Earlier folders win, as they do for Jupyter."""
    folders = [("/assets", _STATIC), *(("/voila/static", Path(path)) for path in static_paths)]
    folders += [("/voila/labextensions", Path(path)) for path in extension_paths]
    files: Files = {
        f"{prefix}/{file.relative_to(folder).as_posix()}": file
        for prefix, folder in reversed(folders)
        for file in folder.rglob("*")
        if file.suffix in _TYPES
    }
    files["/assets/page.css"] = page_styles()
    files["/assets/page.js"] = served_script()
    files["/assets/plotly.js"] = assets.plotly_script()
    return files


def for_widgets_only(extensions: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Without JupyterLab's other extensions. Plotly's alone is 5 MB."""
    return [each for each in extensions if each["name"] in _WIDGET_EXTENSIONS]


def page_styles() -> str:
    return assets.stylesheet() + _text("page.css")


def served_script() -> str:
    return page_script(_text("channel.js"), _text("page.js"))


def page_script(*own: str) -> str:
    """All that shows a page's screens, and then its ``own`` way to reach their kernel."""
    shared = _text("model.js"), _text("cells.js")
    start = "window.bluffScreen = { render };", "offerToReadAloud();"
    parts = [assets.screen_script(), *start, *shared, *own]
    return "(() => {\n" + "\n".join(parts) + "\n})();"


def _text(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


@cache
def _compressed(source: Path | str) -> tuple[bytes, str]:
    content = source.read_bytes() if isinstance(source, Path) else source.encode()
    if isinstance(source, Path) and "anywidget" in source.parts:
        content = content.replace(*_PATIENT_ANYWIDGET)
    return gzip.compress(content, 6), f'"{hashlib.sha256(content).hexdigest()[:20]}"'


class Asset(tornado.web.RequestHandler):
    def initialize(self, files: Files) -> None:
        self._files = files

    async def get(self, path: str) -> None:
        if path not in self._files:
            raise tornado.web.HTTPError(404)
        content, tag = await asyncio.to_thread(_compressed, self._files[path])
        self.set_header("Content-Type", _TYPES[Path(path).suffix])
        # Our own files change with an upgrade, under the same names.
        self.set_header(
            "Cache-Control", "no-cache" if path.startswith("/assets") else "max-age=86400"
        )
        self.set_header("Etag", tag)
        if self.check_etag_header():
            self.set_status(304)
        elif "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(content)
        else:
            self.write(gzip.decompress(content))
