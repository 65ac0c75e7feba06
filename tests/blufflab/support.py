import json
import subprocess
import sys

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from blufflab import library


def blufflab(*arguments):
    command = [sys.executable, "-m", "blufflab", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def summary(data, *options):
    return json.loads(blufflab("summary", "--json", "--data", data, *options).stdout)


def refusal(*arguments):
    result = blufflab(*arguments)
    assert result.returncode
    assert "Traceback" not in result.stderr
    return result.stderr


def patched(code):
    """The ``blufflab`` command, after this code has changed something in it."""
    return sys.executable, "-c", f"{code}\nfrom blufflab.cli import main\nmain()"


def write_notebook(folder, name, *cells):
    """Beside copies of the kit's. Text is a code cell's source."""
    library.copy_to(folder)
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    (path := folder / f"{name}.ipynb").parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=[new_markdown_cell("# My lesson"), *cells]), path)


def tagged(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})
