"""A visit to one page of a site: who is looking, and where its links lead."""

from collections.abc import Callable, Collection
from functools import cache, partial
from typing import Any
from urllib.parse import quote

from engine.languages import ENGLISH, Language, current
from playtests import unhosted
from playtests.feedback import Question
from playtests.journal import Journal
from sessions.store.log import Log
from sessions.versions import Version
from widgets.core.pages import language_of, route_of
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor

HAND_IN, SEND = "lessons/hand-in", "play/send"
"""The pages that only a site has."""
_DEVICE = "this browser"


def file_of(notebook: str, language: Language = ENGLISH) -> str:
    """Links name the file, since not every host opens a folder at its index."""
    code = language_of(notebook, language).code
    name = "index.html" if code == ENGLISH.code else f"index.{code}.html"
    return f"{route_of(notebook)}/{name}".lstrip("/")


def root_from(notebook: str) -> str:
    return "../" * file_of(notebook).count("/") or "./"


def link_between(notebooks: Collection[str], here: str, there: str) -> str:
    if there not in notebooks:
        return f"#missing:{there}"
    return root_from(here) + quote(file_of(there, current()))


def stage_for(
    site: dict[str, Any], open_log: Callable[[], Log], notebook: str, query: dict[str, str]
) -> Stage:
    """On a playtest's pages the visitor is the host, of a playtest that is theirs alone."""
    is_playtest = site["pages"][notebook]["part"] == "playtest"

    def visitor() -> Visitor:
        log = open_log()
        if is_playtest:
            questions = [Question(**question) for question in site["questions"]]
            versions = tuple(map(Version.from_body, site["versions"]))
            unhosted.prepare(log, _DEVICE, versions, questions, plays=notebook != "play/feedback")
            Journal(log).take_rulebooks(site["rulebooks"])
        return Visitor(
            log,
            _DEVICE,
            is_host=is_playtest,
            notebook=notebook,
            query=query,
            on_site=True,
            site_levels=site["levels"],
        )

    return Stage(cache(visitor), served=True, link=partial(link_between, site["pages"], notebook))
