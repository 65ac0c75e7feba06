"""Uses a dashboard's widgets as its host would."""

from contextlib import contextmanager

from bs4 import BeautifulSoup

import widgets
from tests.widgets.support import Page
from widgets.core.cells import Failure
from widgets.core.pages import shipped
from widgets.core.screen import Screen
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor
from widgets.dashboards.notebooks import outputs_of
from widgets.dashboards.report import report

PAGES = ("debrief", "timing", "choices", "balance", "feedback", "moments", "compare")


class Widget(Page):
    def __init__(self, screen):
        self.screen, self.panel = screen, screen.panel

    @property
    def value(self):
        return self.screen.value


@contextmanager
def hosting(log, **query):
    visitor = Visitor(log, query=query)
    outer = Stage.of_page.set(Stage(lambda: visitor))
    try:
        yield visitor
    finally:
        Stage.of_page.reset(outer)


def piece(log, make, *arguments, query=None, **options):
    """A piece and the filters that it follows."""
    with hosting(log, **query or {}):
        data = widgets.filters()
        return Widget(make(*arguments, data, **options)), Widget(data)


def notebook(log, name, **query):
    """The widgets of one of the kit's notebooks, the filters first."""
    with hosting(log, **query):
        outputs = outputs_of(shipped() / f"{name}.ipynb", widgets.filters())
    assert [each.error for each in outputs if isinstance(each, Failure)] == []
    return [Widget(each) for each in outputs if isinstance(each, Screen)]


def report_of(log, notebooks=None, **filters):
    return BeautifulSoup(report(Visitor(log, notebooks=notebooks), None, filters), "html.parser")


def assert_is_sound(soup):
    """Nothing failed, no missing value shows through, and nobody's text became an element."""
    assert [each.get_text(" ") for each in soup.select(".bl-failed, p.bl-wrong")] == []
    assert not soup.select("img")
    shown = [soup.get_text(" "), *(tag.get("aria-label", "") for tag in soup.select("*"))]
    shown += [tag["style"] for tag in soup.select("[style]")]
    words = set("".join(c if c.isalnum() else " " for c in " ".join(shown)).split())
    assert not words & {"nan", "NaN", "NaT", "None", "inf", "NA"}
