"""What the template needs to know about a page: its title, its menus, and which cells show."""

import re
from typing import Any

from blufflab.menu import menu
from widgets.core.pages import route_of


def shows(cell: Any, is_host: bool) -> bool:
    hidden = {"lab-only", "guest-only" if is_host else "host-only"}
    return hidden.isdisjoint(cell.metadata.get("tags", []))


def describe(notebook: Any, name: str, is_host: bool) -> None:
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    notebook.metadata["page"] = around(heading[1] if heading else "Bluff Lab", name, is_host)
    for cell in notebook.cells:
        cell.metadata["shown"] = shows(cell, is_host)


def around(title: str, name: str, is_host: bool) -> dict[str, Any]:
    sections = menu(is_host)
    section = next((each for each in sections.values() if name in each), {})
    return {
        "title": title,
        "kinds": name.split("/")[:-1],
        "sections": [
            (route_of(next(iter(each))), label, each is section) for label, each in sections.items()
        ],
        "neighbours": [(route_of(n), label, n == name) for n, label in section.items()],
    }
