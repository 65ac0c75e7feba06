"""Reading a notebook, and which of its cells a page runs and shows."""

import ast
import re
from pathlib import Path
from typing import Any

import nbformat


def read_notebook(path: Path) -> Any:
    try:
        return nbformat.read(path, as_version=4)
    except Exception:  # nbformat has many ways to say it
        raise ValueError(f"{path.name} cannot be read as a notebook") from None


def title_of(notebook: Any) -> str | None:
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", text, re.MULTILINE)
    return heading[1] if heading else None


def tags_of(cell: Any) -> list[str]:
    return list(cell.metadata.get("tags", []))


def is_shown(cell: Any, is_host: bool) -> bool:
    hidden = {"lab-only", "guest-only" if is_host else "host-only"}
    return hidden.isdisjoint(tags_of(cell))


def code_cells(notebook: Any) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]


def cells_to_run(notebook: Any, is_host: bool) -> list[tuple[str, bool]]:
    """Each one's source, and whether it is shown. If none would be, none need run."""
    cells = [(cell.source, is_shown(cell, is_host)) for cell in code_cells(notebook)]
    return cells if any(shown for _, shown in cells) else []


def add_placeholders(notebook: Any) -> None:
    """Have the template leave a numbered element for each cell, which the browser will fill."""
    cells = code_cells(notebook)
    notebook.metadata["page"]["cells"] = len(cells)
    for number, cell in enumerate(cells):
        keeps_room = _ends_in_a_value(cell.source)
        cell.metadata["placeholder"] = {"number": number, "keeps_room": keeps_room}


def _ends_in_a_value(source: str) -> bool:
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return False
    return bool(statements) and isinstance(statements[-1], ast.Expr)
