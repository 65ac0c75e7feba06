"""A sheet's columns, where a rating has a scale and a question may count as a topic."""

from playtests import topics
from playtests.importing.reading.kinds import STORED_AS, parse_kind
from sessions.sheets.columns import Column
from sessions.sheets.kinds import Kind
from widgets.core.columns import Columns, Menu
from widgets.core.panel import Form

_SCALES = ((1, 5), (1, 7), (0, 10), (1, 10), (1, 3), (1, 4), (1, 6), (0, 5), (0, 100))


class SheetColumns(Columns):
    def menus(self, column: Column) -> list[Menu]:
        if not (column.heading and (kind := column.kind)):  # choices are remembered by heading
            return []
        menus = super().menus(column)
        if kind.scale:
            current = "{}-{}".format(*kind.scale)
            menus.append(Menu("scale", "The scale of “{}”", _scales(kind.scale), current))
        if self.preview.holds == "feedback" and (fitting := _topics(kind.role)):
            menus.append(Menu("topic", "The topic of “{}”", fitting, kind.topic or ""))
        return menus

    def kind_in(self, form: Form, column: Column) -> Kind:
        role = form.choice("role", self.roles)
        if role != column.role:  # its scale and topic are proposed afresh
            return Kind(role)
        chosen = {menu.name: form.choice(menu.name, menu.options) for menu in self.menus(column)}
        return parse_kind(f"{role} {chosen.get('scale', '')}")._replace(topic=chosen.get("topic"))


def _scales(own: tuple[int, int]) -> dict[str, str]:
    usual = dict.fromkeys((*_SCALES, (min(own), max(own))))
    upwards = {f"{low}-{high}": f"{low} to {high}" for low, high in usual}
    return upwards | {f"{high}-{low}": f"{low} to {high}, {low} is best" for low, high in usual}


def _topics(role: str) -> dict[str, str]:
    stored_as = STORED_AS.get(role, role)
    fitting = {
        topic: f"Counts as {topic}" for topic, kind in topics.KIND_OF.items() if kind == stored_as
    }
    return {"": "Its own question"} | fitting if fitting else {}
