"""All the dashboards in one widget, for a notebook that is not among them."""

from pathlib import Path
from typing import Any

import ipywidgets
import traitlets
from markupsafe import Markup

from widgets.core import stills
from widgets.core.cells import Output, Value
from widgets.core.pages import dashboards_in
from widgets.core.panel import Form, Panel
from widgets.core.screen import Screen
from widgets.core.visitor import Visitor
from widgets.dashboards.notebooks import outputs_of


class Tabs(Panel):
    template = "dashboards/tabs.html"
    key, is_live = "tabs", True

    def __init__(self, visitor: Visitor) -> None:
        self.pages = dashboards_in(visitor.notebooks)
        self.go_to(self.key, Form(visitor.query))

    @property
    def value(self) -> Path:
        return self.page

    @property
    def caption(self) -> str:
        return self.pages[self.page]

    @property
    def address(self) -> dict[str, str]:
        return {"page": "" if self.page == next(iter(self.pages)) else self.page.stem}

    def go_to(self, _key: str, address: Form) -> None:
        self.show(address.text("page"))

    def show(self, name: str) -> None:
        self.page = next((page for page in self.pages if page.stem == name), next(iter(self.pages)))


class _Fixed(Panel):
    def __init__(self, html: str) -> None:
        self._html = html

    def __html__(self) -> str:
        return self._html


class Dashboard(ipywidgets.VBox, ipywidgets.ValueWidget):  # type: ignore[misc]
    children: tuple[Any, ...]
    value = traitlets.Any(read_only=True, help="The frames, as filtered.")

    def __init__(self, tabs: Screen, filters: Screen) -> None:
        super().__init__()
        self.add_class("bl-dashboard")
        self.tabs, self.filters = tabs, filters
        filters.observe(lambda _: self._take_value(), "value")
        tabs.observe(lambda _: self._run(), "value")
        self._take_value()
        self._run()

    def _take_value(self) -> None:
        self.set_trait("value", self.filters.value)

    def _run(self) -> None:
        before = [child for child in self.children if child not in (self.tabs, self.filters)]
        shown = [_as_widget(output) for output in outputs_of(self.tabs.value, self.filters)]
        self.children = (self.tabs, self.filters, *(w for w in shown if w is not self.filters))
        for child in before:
            child.close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """A saved notebook keeps nothing of it, as with any of the host's widgets."""
        live = {} if self.filters.is_exported else super()._repr_mimebundle_(**options)
        return live | stills.blank(self.tabs.panel).as_output(), {}

    def __repr__(self) -> str:
        return f"<Dashboard: {self.tabs.panel.caption}, {self.filters.panel.caption}>"


def _as_widget(output: Output) -> Any:
    value = output.value if isinstance(output, Value) else output
    if isinstance(value, ipywidgets.Widget):
        return value
    if hasattr(value, "to_plotly_json"):  # its HTML needs a script, which only Jupyter can run
        area = ipywidgets.Output()
        area.append_display_data(value)
        return area
    return Screen(_Fixed(Markup(output)))
