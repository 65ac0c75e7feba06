"""What the template needs to know about a page: its title, its menus and its words."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from blufflab import prose
from blufflab.cells import is_shown, title_of
from blufflab.menu import Pages, link_to, menu, submenus
from blufflab.server import assets
from engine.languages import Language, _, current
from engine.languages.catalogues import LANGUAGES
from widgets.core.pages import is_translated

SHARE = Path(__file__).with_name("share")
TEMPLATES = SHARE / "voila" / "templates" / "blufflab"
_MESSAGE = re.compile(r'\b_\(\s*"([^"]+)"')
Link = tuple[str, str, bool]
"""An address, a label, and whether it leads to the page that it is on."""


class Navigation(NamedTuple):
    """The menus and links around a page, on the server or on a site."""

    sections: dict[str, Pages]
    link: Callable[[str], str]
    """From this page to a notebook."""
    root: str
    assets: str
    submenus: Mapping[str, Pages] = {}
    """On any page among them, they take the place of the section's row."""
    translations: Mapping[Language, str] = {}
    """The links from this page to itself in each language."""

    @classmethod
    def served(
        cls, is_host: bool, root: str, dashboards: Iterable[tuple[str, str]] = ()
    ) -> "Navigation":
        results = dict(dashboards)
        return cls(
            sections=menu(is_host, results),
            link=partial(link_to, root=root),
            root=root,
            assets=f"{root}assets/",
            submenus=submenus(results) if is_host else {},
            translations={each: f"?language={each.code}" for each in LANGUAGES.values()},
        )

    def _sections_with(self, title: str, name: str) -> dict[str, Pages]:
        """A teacher's own lesson is listed only on its own page, as it may be a draft or a test."""
        is_listed = any(name in each for each in self.sections.values())
        if is_listed or not name.startswith("lessons/") or "Learn" not in self.sections:
            return self.sections
        return self.sections | {"Learn": self.sections["Learn"] | {name: title}}

    def for_page(self, title: str, name: str) -> dict[str, Any]:
        """What the templates know as ``page``."""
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
            "submenus": self._submenus_around(name),
        }

    def _languages(self) -> list[tuple[str, str, str, bool]]:
        links = self.translations.items()
        return [(href, each.tag, each.name, each is current()) for each, href in links]

    def _links(self, pages: Pages, here: str) -> list[Link]:
        return [(self.link(name), label, name == here) for name, label in pages.items()]

    def _submenus_around(self, here: str) -> list[tuple[str, list[Link], bool]]:
        """Each one's label, its links, and whether this page is in it. None, if it is in none."""
        if not any(here in pages for pages in self.submenus.values()):
            return []
        return [
            (label, self._links(pages, here), here in pages)
            for label, pages in self.submenus.items()
        ]


@cache
def _messages_of_the_frame() -> list[str]:
    """Voila's templates and the browser have no gettext, so each page brings their words along."""
    site = Path(__file__).parents[1] / "site"
    files = [*TEMPLATES.iterdir(), *site.glob("templates/*"), *site.glob("static/site.js")]
    sources = [assets.served_script(), *(file.read_text(encoding="utf-8") for file in files)]
    return sorted({message for source in sources for message in _MESSAGE.findall(source)})


def describe(notebook: Any, name: str, navigation: Navigation, is_host: bool) -> None:
    """Also puts its prose into the page's language."""
    for cell in notebook.cells:
        cell.metadata["shown"] = is_shown(cell, is_host)
        if cell.cell_type == "markdown":
            cell.source = prose.translated(cell.source)
    notebook.metadata["page"] = navigation.for_page(title_of(notebook) or "Bluff Lab", name)
