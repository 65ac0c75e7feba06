"""Reading a notebook to see whether it does nothing but place the kit's widgets.

Such a notebook needs no kernel of its own, and none of its code is run in a shared process: the
calls are read from its cells, and made by name.
"""

import ast
from collections.abc import Container
from typing import Any, NamedTuple

import widgets

_NEED_A_PROCESS = {"dashboard", "import_export", "rules_lab", "rules_search"}
"""They load pandas, and compute for seconds at a time."""


class Placed(NamedTuple):
    function: str
    arguments: list[Any]
    keywords: dict[str, Any]


def placed_by(notebook: Any, asides: Container[str]) -> dict[int, Placed] | None:
    """The widget of each cell that has one, or None if the notebook needs a real kernel.

    ``asides`` are the sources of ``lab-only`` cells that are known to change nothing.
    """
    names: dict[str, str] = {}
    placed = {}
    for number, cell in enumerate(notebook.cells):
        if cell.cell_type != "code" or (is_lab_only(cell) and cell.source in asides):
            continue
        try:
            match [each for each in ast.parse(cell.source).body if not _imports(each, names)]:
                case []:
                    pass
                case [ast.Expr(ast.Call() as call)] if not cell.source.rstrip().endswith(";"):
                    placed[number] = _read_call(call, names)
                case _:
                    return None
        except (SyntaxError, ValueError, TypeError):
            return None
    return placed


def is_lab_only(cell: Any) -> bool:
    return "lab-only" in cell.metadata.get("tags", [])


def _imports(statement: ast.stmt, names: dict[str, str]) -> bool:
    """Whether it imports only the kit's widgets, whose names it then adds."""
    match statement:
        case ast.Import([ast.alias("widgets", alias)]):
            names |= {f"{alias or 'widgets'}.{name}": name for name in widgets.__all__}
            return True
        case ast.ImportFrom("widgets", aliases, 0):
            names |= {each.asname or each.name: each.name for each in aliases}
            return all(each.name in widgets.__all__ for each in aliases)
    return False


def _read_call(call: ast.Call, names: dict[str, str]) -> Placed:
    function = names.get(ast.unparse(call.func))
    if function is None or function in _NEED_A_PROCESS or not all(k.arg for k in call.keywords):
        raise ValueError("This call needs a real kernel.")
    keywords = {str(each.arg): ast.literal_eval(each.value) for each in call.keywords}
    return Placed(function, [ast.literal_eval(each) for each in call.args], keywords)
