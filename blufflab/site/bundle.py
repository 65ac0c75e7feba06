"""The Python that a site carries: the kit's own, and the pure libraries that its pages use."""

import io
import sys
import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from babel import localedata
from babel.core import get_global

from blufflab.runner import STAND_INS
from blufflab.site import runtime
from engine.languages import ENGLISH, catalogues

_OURS = ("engine", "sessions", "playtests", "widgets", "blufflab.runner", "blufflab.site.browser")
_LIBRARIES = ("babel", "jinja2", "latex2mathml", "markupsafe", "platformdirs", "segno", "traitlets")
_USELESS_SUFFIXES = {".pyc", ".so", ".pyd", ".c", ".pyi", ".typed", ".po"}
_USELESS_FOLDERS = {"__pycache__", "tests", "static", "locale-data", "messages", STAND_INS.name}
IMPORTABLE = {*_OURS, *_LIBRARIES, *sys.stdlib_module_names}


def python_files() -> dict[str, bytes]:
    files = dict(file for package in (*_OURS, *_LIBRARIES) for file in _files_of(package))
    files |= {path.name: path.read_bytes() for path in STAND_INS.glob("*.py")}
    files |= _languages()
    for name in _LIBRARIES:  # some look their own version up
        about = f"Name: {name}\nVersion: {metadata.version(name)}\n"
        files[f"{name}-{metadata.version(name)}.dist-info/METADATA"] = about.encode()
    return files | {"blufflab/__init__.py": b"", "blufflab/site/__init__.py": b""}


def _languages() -> dict[str, bytes]:
    """Each catalogue, and no more of Babel's thousand locales than those need."""
    files = {f"engine/languages/{name}": mo for name, mo in catalogues.compiled().items()}
    for code in catalogues.LANGUAGES.keys() - {ENGLISH.code}:
        for locale in _with_parents(code):
            data = Path(localedata.resolve_locale_filename(locale))
            files[f"babel/locale-data/{data.name}"] = data.read_bytes()
    return dict(sorted(files.items()))


def _with_parents(code: str) -> Iterator[str]:
    """The locales that Babel reads for one, such as ``es_MX``, ``es_419``, ``es`` and ``root``."""
    while code != "root":
        yield code
        code = get_global("parent_exceptions").get(code) or code.rpartition("_")[0] or "root"
    yield code


def _files_of(package: str) -> Iterator[tuple[str, bytes]]:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"A site needs the {package} package.")
    folder = Path(spec.origin).parent
    for path in sorted(folder.rglob("*")):
        inner = path.relative_to(folder)
        useless = path.suffix in _USELESS_SUFFIXES or _USELESS_FOLDERS.intersection(inner.parts)
        if path.is_file() and not useless and not path.name.startswith("."):
            yield f"{package.replace('.', '/')}/{inner.as_posix()}", path.read_bytes()


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, each in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, each, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def licences() -> str:
    parts = [
        f"Pyodide {runtime.VERSION} is under the Mozilla Public License 2.0, and the CPython in it "
        "under the Python Software Foundation License.\nIts source and both licences are at "
        "https://github.com/pyodide/pyodide"
    ]
    for name in ("blufflab", *_LIBRARIES):
        texts = [f.read_text() for f in metadata.files(name) or () if "LICEN" in f.name.upper()]
        parts.append("\n\n".join([f"{name} {metadata.version(name)}", *texts]))
    return f"\n\n{'=' * 79}\n\n".join(parts)
