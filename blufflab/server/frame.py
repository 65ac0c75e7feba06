"""What the template needs to know about a page: its title, its menus, and which cells show."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from blufflab import prose
from blufflab.menu import Pages, menu, places
from blufflab.server import assets
from engine.languages import Language, _, current
from engine.languages.catalogues import LANGUAGES
from widgets.core.pages import is_translated, route_of

SHARE = Path(__file__).with_name("share")
TEMPLATES = SHARE / "voila" / "templates" / "blufflab"
_MESSAGE = re.compile(r'\b_\(\s*"([^"]+)"')
Link = tuple[str, str, bool]
"""An address, a label, and whether it leads to the page that it is on."""


class Surround(NamedTuple):
    sections: dict[str, dict[str, str]]
    link: Callable[[str], str]
    """From this page to a notebook."""
    root: str
    assets: str
    places: tuple[tuple[str, Pages], ...] = ()
    """Groups of pages, which take the place of a section's row on any page among them."""
    translations: Mapping[Language, str] = {}
    """The links from this page to itself in each language."""

    @classmethod
    def served(
        cls, is_host: bool, root: str, dashboards: Iterable[tuple[str, str]] = ()
    ) -> "Surround":
        results, link = dict(dashboards), partial(route_of, root=root)
        grouped = tuple(places(results).items()) if is_host else ()
        translations = {each: f"?language={each.code}" for each in LANGUAGES.values()}
        return cls(menu(is_host, results), link, root, f"{root}assets/", grouped, translations)

    def _sections_with(self, title: str, name: str) -> dict[str, Pages]:
        """A teacher's own lesson is listed only on its own page, as it may be a draft or a test."""
        is_listed = any(name in each for each in self.sections.values())
        if is_listed or not name.startswith("lessons/") or "Learn" not in self.sections:
            return self.sections
        return self.sections | {"Learn": self.sections["Learn"] | {name: title}}

    def around(self, title: str, name: str) -> dict[str, Any]:
        sections, link = self._sections_with(title, name), self.link
        section = next((each for each in sections.values() if name in each), {})
        return {
            "title": title,
            "language": current().tag,
            "languages": self._languages() if is_translated(name) else [],
            "words": {message: _(message) for message in _messages_of_the_frame()},
            "kinds": name.split("/")[:-1],
            "root": self.root,
            "assets": self.assets,
            "home": link("home"),
            "sections": [
                (link(next(iter(each))), _(label), each is section)
                for label, each in sections.items()
            ],
            "neighbours": self._links({n: _(label) for n, label in section.items()}, name),
            "places": self._places_around(name),
        }

    def _languages(self) -> list[tuple[str, str, str, bool]]:
        links = self.translations.items()
        return [(href, each.tag, each.name, each is current()) for each, href in links]

    def _links(self, pages: Pages, here: str) -> list[Link]:
        return [(self.link(name), label, name == here) for name, label in pages.items()]

    def _places_around(self, here: str) -> list[tuple[str, list[Link], bool]]:
        """Each place, its pages, and whether this is among them. None, unless it is in one."""
        if not any(here in pages for _place, pages in self.places):
            return []
        return [(place, self._links(pages, here), here in pages) for place, pages in self.places]


@cache
def _messages_of_the_frame() -> list[str]:
    """Voila's templates and the browser have no gettext, so each page brings their words along."""
    site = Path(__file__).parents[1] / "site"
    files = [*TEMPLATES.iterdir(), *site.glob("templates/*"), *site.glob("static/site.js")]
    sources = [assets.served_script(), *(file.read_text(encoding="utf-8") for file in files)]
    return sorted({message for source in sources for message in _MESSAGE.findall(source)})


def shows(cell: Any, is_host: bool) -> bool:
    hidden = {"lab-only", "guest-only" if is_host else "host-only"}
    return hidden.isdisjoint(cell.metadata.get("tags", []))


def title_of(notebook: Any) -> str | None:
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return heading[1] if (heading := re.search(r"^# (.+)", text, re.MULTILINE)) else None


def describe(notebook: Any, name: str, surround: Surround, is_host: bool) -> None:
    """Also puts its prose into the page's language."""
    for cell in notebook.cells:
        cell.metadata["shown"] = shows(cell, is_host)
        if cell.cell_type == "markdown":
            cell.source = prose.translated(cell.source)
    notebook.metadata["page"] = surround.around(title_of(notebook) or "Bluff Lab", name)
