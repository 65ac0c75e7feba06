r"""Running a notebook's cells without Jupyter: for light pages, a site and a report.

>>> first, second = run_cells(["aces = 4\nprint('Counting')", "aces * 13"])
>>> first, second[0].value
([Printed(text='Counting\n')], 52)

Each run has names of its own. Runs on different threads do not hear each other's printing.
"""

import ast
import base64
import io
import linecache
import pprint
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TextIO

from markupsafe import Markup

from widgets.core.maths import with_maths
from widgets.core.screen import Screen

MOST_OUTPUTS = 200
MOST_PRINTED = 100_000
"""A cell that shows more outputs than that, or prints more characters, is stopped."""


@dataclass
class Printed:
    text: str

    def __html__(self) -> Markup:
        return _as_text(self.text)


@dataclass
class Value:
    """What a cell displayed or ended in, with its look at that moment."""

    value: object
    html: Markup

    def __html__(self) -> Markup:
        return self.html


@dataclass
class Failure:
    error: BaseException

    @property
    def line(self) -> str:
        return traceback.format_exception_only(self.error)[-1].strip()

    def __html__(self) -> Markup:
        return Markup('<p class="bl-note bl-wrong">{}</p>').format(self.line)


Output = Screen | Printed | Value | Failure
"""All but a ``Screen``, which is one of the kit's widgets, can be put straight into a template."""


class TooMuchOutputError(Exception):
    pass


class _RunningCell:
    def __init__(self) -> None:
        self.outputs: list[Output] = []
        self._characters = 0

    def show(self, output: Output) -> None:
        if len(self.outputs) >= MOST_OUTPUTS:
            raise TooMuchOutputError(f"A cell can show up to {MOST_OUTPUTS} things.")
        self.outputs.append(output)

    def print(self, text: str) -> None:
        self._characters += len(text)
        if self._characters > MOST_PRINTED:
            raise TooMuchOutputError(f"A cell can print up to {MOST_PRINTED:,} characters.")
        if self.outputs and isinstance(last := self.outputs[-1], Printed):
            last.text += text
        elif text:
            self.show(Printed(text))


_running: ContextVar[_RunningCell | None] = ContextVar("running cell", default=None)


class CellStdout(io.TextIOBase):
    """Gives what is printed to the cell that printed it, and anything else to ``elsewhere``.

    A process that runs cells on several threads makes one its ``sys.stdout`` for good.
    """

    def __init__(self, elsewhere: TextIO) -> None:
        self._elsewhere = elsewhere

    def write(self, text: str) -> int:
        if cell := _running.get():
            cell.print(text)
        else:
            self._elsewhere.write(text)
        return len(text)


def display(*values: object) -> None:
    """Show these under the running cell, as Jupyter's ``display`` does."""
    if cell := _running.get():
        for value in values:
            cell.show(value if isinstance(value, Screen) else Value(value, _look_of(value)))


def run_cells(sources: Iterable[str], notebook: str = "A notebook") -> Iterator[list[Output]]:
    """The outputs of each cell, which runs when they are asked for.

    A cell that fails ends in a ``Failure``, and those after it still run. ``notebook`` is the
    name that tracebacks give.
    """
    names: dict[str, Any] = {"__name__": "__main__", "display": display}
    for number, source in enumerate(sources, 1):
        cell = _RunningCell()
        try:
            with _outputs_going_to(cell):
                _execute(source, f"{notebook}, code cell {number}", names)
        except (Exception, SystemExit) as error:
            cell.outputs.append(Failure(error))
        yield cell.outputs


@contextmanager
def _outputs_going_to(cell: _RunningCell) -> Iterator[None]:
    is_routed = isinstance(sys.stdout, CellStdout)
    outer = _running.set(cell)
    try:
        with nullcontext() if is_routed else redirect_stdout(CellStdout(sys.stdout)):
            yield
    finally:
        _running.reset(outer)


def _execute(source: str, title: str, names: dict[str, Any]) -> None:
    linecache.cache[title] = (len(source), None, source.splitlines(keepends=True), title)
    module = ast.parse(source, title)
    result = shown_expression(module, source)
    if result:
        module.body.pop()
    exec(compile(module, title, "exec"), names)
    if result:
        value = eval(compile(ast.Expression(result), title, "eval"), names)
        if value is not None:
            display(value)


def shown_expression(module: ast.Module, source: str) -> ast.expr | None:
    """The expression that a cell ends in, unless a semicolon silences it."""
    match module.body:
        case [*_, ast.Expr(value, end_lineno=int(line), end_col_offset=int(column))]:
            rest_of_line = source.encode().splitlines()[line - 1][column:]
            return None if rest_of_line.lstrip().startswith(b";") else value
    return None


def _look_of(value: object) -> Markup:
    """The richest form that a value offers, by the methods that Jupyter would ask."""
    if html := _offered(value, "_repr_html_") or _offered(value, "_repr_svg_"):
        inner = Markup(html)
    elif png := _offered(value, "_repr_png_"):
        encoded = png if isinstance(png, str) else base64.b64encode(png).decode()
        inner = Markup('<img alt="A figure" src="data:image/png;base64,{}">').format(encoded)
    elif latex := _offered(value, "_repr_latex_"):
        inner = with_maths(latex)
    else:
        return _as_text(pprint.pformat(value, sort_dicts=False)[:MOST_PRINTED])
    return Markup('<div class="bl-prose bl-scroll" tabindex="0">{}</div>').format(inner)


def _offered(value: object, method: str) -> Any:
    if not hasattr(type(value), method):
        return None
    form = getattr(value, method)()
    return form[0] if isinstance(form, tuple) else form  # metadata may come with it


def _as_text(text: str) -> Markup:
    return Markup('<pre class="bl-prose bl-printed" tabindex="0">{}</pre>').format(text)
