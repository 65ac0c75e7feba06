"""The pieces that a dashboard's notebook places. pandas is loaded when the first is called.

Wherever one takes ``data``, that is a ``filters`` widget, which it then follows, or plain frames.
"""

from collections.abc import Callable
from typing import Any

from widgets.core.panel import Panel
from widgets.core.screen import Screen
from widgets.core.stage import Stage
from widgets.core.visitor import Visitor
from widgets.opening import show


def _following(make: Callable[[Visitor], Panel], *inputs: Any) -> Screen:
    """A host's widget that is drawn again whenever one of these widgets changes its value."""
    screen = show(make, host_only=True)

    def follow(change: Any) -> None:
        if screen.comm is None:  # it has been closed
            change.owner.unobserve(follow, "value")
        else:
            screen.redraw()

    for widget in inputs:
        if hasattr(widget, "observe"):
            widget.observe(follow, "value")
    return screen


def filters(frames: Any = None, *, game: str = "trinity") -> Screen:
    """Chooses which play to look at. Its ``value`` is the frames as filtered, and follows the log.

    Given ``frames``, it narrows those instead.
    """
    from playtests.frames.frames import Frames
    from playtests.frames.liars import LiarsFrames
    from widgets.dashboards.liars_filters import LiarsFilters
    from widgets.dashboards.notebooks import shared_filters
    from widgets.dashboards.report import filters_for

    if game not in ("trinity", "liars"):
        raise ValueError(f"There is no game {game!r}. Choose from: trinity, liars.")
    if not isinstance(frames, Frames | LiarsFrames | None):
        raise TypeError(
            f"frames must come from playtests.load(), not be a {type(frames).__name__}."
        )
    if isinstance(frames, LiarsFrames) or (frames is None and game == "liars"):
        return show(lambda visitor: LiarsFilters(visitor, frames), host_only=True)
    if frames is None and (shared := shared_filters.get()):
        return shared
    return show(lambda visitor: filters_for(visitor, frames), host_only=True)


def chart(
    measure: Callable[..., Any],
    data: Any,
    title: str = "",
    *,
    says: Any = None,
    against: float | str | None = None,
    needs: str = "",
    **options: Any,
) -> Screen:
    """Any function from frames to a table, answered in words and drawn. Its ``value`` is the table.

    ``says`` is a sentence with ``{}`` where the figure goes, or a function that words the table.
    ``against`` is a number, or a column, to set each figure beside. ``needs`` says what to record
    if the table is empty. Other ``options`` go to the measure: as in ``ipywidgets.interact``, a
    list becomes a choice, and a widget gives its value.
    """
    from widgets.dashboards.chart import Chart

    return _following(
        lambda visitor: Chart(visitor, measure, data, title, says, against, needs, options),
        data,
        *options.values(),
    )


def debrief(data: Any) -> Screen:
    """What happened, and what most deserves attention. Its ``value`` is the table of findings."""
    from widgets.dashboards.debrief import Debrief

    return _following(lambda visitor: Debrief(visitor, data), data)


def replay(deal: Any, data: Any) -> Screen:
    """A finished deal, move by move. Its ``value`` is the number of moves shown, and can be set.

    ``deal`` is an id from ``frames.deals``, or a widget whose value is one.
    """
    from widgets.dashboards.one_deal import OneDeal

    return _following(lambda visitor: OneDeal(visitor, deal, data), data, deal)


def deal_list(data: Any, by: str = "latest") -> Screen:
    """The deals, each a tap from its replay. Its ``value`` is the id of the one that is open.

    It opens ``by`` one of: latest, comeback, lead change, stamp, rating, length.
    """
    from widgets.dashboards.deal_list import DealList

    return _following(lambda visitor: DealList(visitor, data, by), data)


def comments(data: Any) -> Screen:
    """All that people wrote, with a search. Its ``value`` is the table of what was found."""
    from widgets.dashboards.comments import Comments

    return _following(lambda visitor: Comments(visitor, data), data)


def comparison(data: Any, *measures: Callable[..., Any]) -> Screen:
    """Two versions, or people and bots, side by side. Its ``value`` is ``measures.compare``'s.

    Your own ``measures`` are compared too.
    """
    from widgets.dashboards.comparison import Comparison

    return _following(lambda visitor: Comparison(visitor, data, measures), data)


def journal(data: Any, *measures: Callable[..., Any]) -> Screen:
    """The line of versions, with predictions and verdicts. Its ``value`` is the table of those.

    A prediction can be about any of your own ``measures`` too.
    """
    from widgets.dashboards.journal import JournalPiece

    return _following(lambda visitor: JournalPiece(visitor, data, measures), data)


def studies(data: Any) -> Screen:
    """What bots found in trials and in studies. Its ``value`` is the table of the studies."""
    from widgets.dashboards.studies import Studies

    return _following(lambda visitor: Studies(visitor, data), data)


def dashboard() -> Any:
    """Every notebook in ``dashboards/``, under tabs. Its ``value`` is the frames as filtered."""
    from widgets.dashboards.tabs import Dashboard, Tabs

    data = filters()
    if data.value is None:  # it is a notice: this is a guest, or the log cannot be opened
        return data
    with Stage.current().lock:
        return Dashboard(show(Tabs, host_only=True), data)
