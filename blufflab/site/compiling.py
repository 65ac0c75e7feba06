"""Compiling a site's Python when it is built, so that no visitor's browser has to.

Bytecode suits one version of Python, and the host's is seldom Pyodide's. So Pyodide itself does the
compiling, in the JavaScript engine that mini-racer carries.
"""

import hashlib
import io
import re
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import platformdirs

from blufflab.site import bundle, runtime

MOST_SECONDS = 300
NOT_COMPILED = (
    "This computer could not compile the site's Python. The site works, but is slower to start."
)
_DRIVER = Path(__file__).with_name("static") / "compiler.js"


class Python(NamedTuple):
    kit: dict[str, bytes]
    library: bytes
    """The standard library, as a zip."""
    faults: list[str]


def compiled(kit: dict[str, bytes], pyodide: dict[str, bytes]) -> Python:
    """With bytecode in place of the source of each module that a page loads."""
    try:
        made = _unzipped(_compile_once(kit, pyodide))
    except subprocess.SubprocessError:
        return Python(kit, pyodide[runtime.LIBRARY], [NOT_COMPILED])
    library = _with_bytecode(_unzipped(pyodide[runtime.LIBRARY]), made, "library/")
    return Python(_with_bytecode(kit, made, "kit/"), bundle.zipped(library), [])


def _with_bytecode(files: dict[str, bytes], made: dict[str, bytes], part: str) -> dict[str, bytes]:
    bytecode = {n.removeprefix(part): each for n, each in made.items() if n.startswith(part)}
    return {name: each for name, each in files.items() if f"{name}c" not in bytecode} | bytecode


def _unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _compile_once(kit: dict[str, bytes], pyodide: dict[str, bytes]) -> bytes:
    """The result is kept until the code or a template changes."""
    sources = {name: each for name, each in kit.items() if name.endswith((".py", ".html"))}
    mark = hashlib.sha256(repr(sources).encode() + pyodide[runtime.LIBRARY]).hexdigest()[:12]
    kept = platformdirs.user_cache_path("blufflab", False) / f"bytecode-{mark}.zip"
    if zipfile.is_zipfile(kept):  # one that was cut short is not
        return kept.read_bytes()
    made = _compile_apart(pyodide | {"kit.zip": bundle.zipped(kit)})
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(made)
    return made


def _compile_apart(given: dict[str, bytes]) -> bytes:
    """In a process of its own, since the engine takes much memory and never gives it back."""
    with TemporaryDirectory() as scratch:
        Path(scratch, "given.zip").write_bytes(bundle.zipped(given))
        command = [sys.executable, "-P", "-m", __name__, scratch]
        subprocess.run(command, check=True, timeout=MOST_SECONDS)
        return Path(scratch, "made.zip").read_bytes()


def _as_script(module: bytes) -> str:
    """The engine runs scripts, not modules. This one's value is the module's first export."""
    source = module.decode().replace("import.meta.url", "''")
    body = re.sub(r"export(?: default |\{)(\w+).*", r"return \1", source)
    return f"(() => {{ {body}\n}})()"


def main(scratch: Path) -> None:
    from py_mini_racer import MiniRacer

    given = _unzipped((scratch / "given.zip").read_bytes())
    engine: Any
    with MiniRacer() as engine:
        engine.eval(_DRIVER.read_text("utf-8"))
        for name, content in given.items():
            engine.eval(f"files['{name}'] = new ArrayBuffer({len(content)})")[:] = content
        load, create = _as_script(given["pyodide.js"]), _as_script(given["pyodide.asm.js"])
        made = engine.eval(f"compile({load}, {create}, {given['pyodide-lock.json'].decode()})")
        (scratch / "made.zip").write_bytes(made.get())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
