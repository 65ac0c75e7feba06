"""The places on a page that the browser fills with its cells' outputs, where Voila does not."""

import ast
from typing import Any

from blufflab.server import frame


def code_cells(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]


def cells_to_run(notebook: Any, is_host: bool) -> list[tuple[str, bool]]:
    """Each one's source, and whether it is shown. If none would be, none need run."""
    cells = [(cell.source, frame.shows(cell, is_host)) for cell in code_cells(notebook)]
    return cells if any(is_shown for _, is_shown in cells) else []


def mark(notebook: Any) -> None:
    """Tell the template each cell's number, and whether to keep room for what it will show."""
    cells = code_cells(notebook)
    notebook.metadata["page"]["cells"] = len(cells)
    for number, cell in enumerate(cells):
        cell.metadata["place"] = {"number": number, "keeps_room": _ends_in_a_value(cell.source)}


def _ends_in_a_value(source: str) -> bool:
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return False
    return bool(statements) and isinstance(statements[-1], ast.Expr)
