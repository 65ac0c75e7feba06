"""Running a notebook's cells without Jupyter."""

import ast
import io
import traceback
from contextlib import redirect_stdout
from typing import Any

from markupsafe import Markup

from widgets.core.screen import Screen

Output = Screen | Markup


def run(source: str, names: dict[str, Any]) -> list[Output]:
    """What a cell prints and displays, and then its last value. An error is shown as one line."""
    outputs: list[Output] = []
    printed = io.StringIO()

    def display(*values: object) -> None:
        if text := printed.getvalue():
            outputs.append(Markup('<pre class="bl-prose">{}</pre>').format(text))
            printed.seek(0)
            printed.truncate()
        outputs.extend(_shown(value) for value in values if value is not None)

    names["display"] = display
    try:
        with redirect_stdout(printed):
            value = _last_value(source, names)
        display(None if source.rstrip().endswith(";") else value)
    except Exception as error:
        display()
        line = traceback.format_exception_only(error)[-1]
        outputs.append(Markup('<p class="bl-note bl-wrong">{}</p>').format(line))
    return outputs


def _last_value(source: str, names: dict[str, Any]) -> object:
    module = ast.parse(source)
    last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
    exec(compile(module, "<cell>", "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
    return None


def _shown(value: object) -> Output:
    if isinstance(value, Screen):
        return value
    for method in () if isinstance(value, type) else ("_repr_html_", "_repr_svg_"):
        if hasattr(value, method) and (html := getattr(value, method)()):
            return Markup('<div class="bl-prose">{}</div>').format(Markup(html))
    return Markup('<pre class="bl-prose">{}</pre>').format(repr(value))
