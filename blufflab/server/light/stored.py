"""A notebook that takes minutes to run can ask to be served as it was saved."""

from html import escape
from typing import Any

import nbformat


def as_stored(notebook: Any) -> Any:
    """With ``"blufflab": {"stored": true}`` in its metadata, its results become prose.

    With ``"code": true`` as well, so does its code.
    """
    if (wish := notebook.metadata.get("blufflab", {})).get("stored"):
        notebook.cells = [
            _results(cell, wish.get("code")) if cell.cell_type == "code" else cell
            for cell in notebook.cells
        ]
        notebook.cells = [cell for cell in notebook.cells if cell.source]
    return notebook


def _results(cell: Any, with_code: bool | None) -> Any:
    tags = [*cell.metadata.get("tags", []), "stored"]
    html = "\n\n".join(map(_as_html, cell.outputs))
    if with_code:
        html = f'<pre class="bl-source" tabindex="0">{escape(cell.source)}</pre>\n\n{html}'
    return nbformat.v4.new_markdown_cell(html, metadata={"tags": tags})


def _as_html(output: Any) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        lines = (line.strip() for line in data["text/html"].splitlines())
        return '<div class="bl-scroll" tabindex="0">' + " ".join(lines) + "</div>"
    if "image/png" in data:
        return f'<img alt="A figure" src="data:image/png;base64,{data["image/png"].strip()}">'
    text = data.get("text/plain") or output.get("text") or output.get("evalue", "")
    return f"<pre>{escape(text)}</pre>"
