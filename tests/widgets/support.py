from functools import lru_cache

from bs4 import BeautifulSoup

from engine import liars
from engine.cards import full_deck
from widgets.core.screen import Screen

NAMES = {card.name for card in full_deck(jokers=2)}


@lru_cache(maxsize=8)  # a test looks at one drawing many times, and never changes it
def _parsed(html):
    return BeautifulSoup(html, "html.parser")


class Page:
    """Uses a panel as a person would: by what is drawn."""

    def __init__(self, panel, log=None, cover=None):
        self.panel, self.screen = panel, Screen(panel, log, cover=cover)

    @property
    def soup(self):
        self.screen.redraw()
        return _parsed(self.screen.html)

    @property
    def text(self):
        return " ".join(self.soup.get_text(" ").split())

    @property
    def cards(self):
        return {svg["aria-label"] for svg in self.soup.select("svg.bl-card")} & NAMES

    def buttons(self, label):
        def names(button):
            drawn = [svg["aria-label"] for svg in button.select("svg[aria-label]")]
            return [" ".join(button.get_text(" ").split()), button.get("aria-label", ""), *drawn]

        found = [
            b for b in self.soup.select("button") if any(n.startswith(label) for n in names(b))
        ]
        return sorted(found, key=lambda button: label not in names(button))

    def tap(self, label, **fields):
        found = self.buttons(label)
        assert found, f"No button {label!r} in: {self.text}"
        button = found[0]
        assert not button.has_attr("aria-disabled"), button["title"]
        if button.has_attr("data-do"):
            return self.screen.press(button["data-do"])
        own = {button["name"]: button["value"]} if button.has_attr("name") else {}
        return self._submit(button.find_parent("form"), own | fields)

    def change(self, **fields):
        form = self.soup.select_one(f'form[data-live]:has([name="{next(iter(fields))}"])')
        return self._submit(form, fields)

    def _submit(self, form, fields):
        usual = {}
        for field in form.select("input[name], textarea[name]"):
            if field.get("type") not in ("checkbox", "radio") or field.has_attr("checked"):
                usual[field["name"]] = field.get(
                    "value", "on" if field.has_attr("checked") else field.text
                )
        for select in form.select("select"):
            usual[select["name"]] = (select.select_one("[selected]") or select.option)["value"]
        return self.screen.press(form["data-do"], usual | fields)

    def why_not(self, label):
        return self.buttons(label)[0].get("title")


def may_see(state, seat):
    """Worked out from the full state, not from the view."""
    if isinstance(state, liars.State):
        opener = state.turns[0].seat if state.turns else state.holder
        seen = [
            c for m in state.memories if (opener + m.turn) % state.players == seat for c in m.held
        ]
        seen += state.hand if seat == state.holder else ()
        seen += (state.calls[-1].proof or ()) if state.calls else ()
    else:
        seen = [] if seat is None else [card for piles in state.piles[:3] for card in piles[seat]]
        seen += [pile[-1] for pile in state.piles.bets if pile and state.rules.face_up]
        if state.outcome and len(state.chips.live) > 1:
            seen += [card for live in state.chips.live for card in state.piles.bets[live]]
    return {card.name for card in seen}
