"""Compiles what a site's pages load. It runs on Pyodide, when the site is built."""

import importlib
import marshal
import sys
import zipfile
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER

from blufflab.site.browser import tab
from widgets.core.panel import templates

_LOADED_LATER = (
    "babel.dates",
    "babel.lists",
    "babel.numbers",
    "latex2mathml.converter",
    "widgets.site.handing_in",
    "widgets.site.sending",
)
"""What pages import only once they need it."""
_HOSTS_ONLY = ("dashboards/", "lab/", "teaching/")
_PYC_HEADER = MAGIC_NUMBER + bytes(12)  # with no source beside it, a date and size are not checked


def write(path: str) -> None:
    """A zip, whose folders ``kit`` and ``library`` are laid out as the sources are."""
    for name in _LOADED_LATER:
        importlib.import_module(name)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as made:
        for name, content in (*_templates(), *_modules()):
            made.writestr(name, content)


def _templates() -> Iterator[tuple[str, bytes]]:
    tab.keep_compiled_templates()
    for name in templates().list_templates(extensions=["html"]):
        if not name.startswith(_HOSTS_ONLY):
            templates().get_template(name)
    for path in sorted(tab.COMPILED_TEMPLATES.iterdir()):
        yield str(path.relative_to("/")), path.read_bytes()


def _modules() -> Iterator[tuple[str, bytes]]:
    loaded = {getattr(module, "__file__", ""): module for module in list(sys.modules.values())}
    for path, module in sorted(loaded.items()):
        if path and (read := getattr(module.__loader__, "get_data", None)):  # or it is built in
            code = compile(read(path), path, "exec", dont_inherit=True)
            _, is_library, inner = path.partition(".zip/")
            name = f"library/{inner}" if is_library else path.removeprefix("/")
            yield f"{name}c", _PYC_HEADER + marshal.dumps(code)
