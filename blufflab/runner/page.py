"""One visit to a notebook: its cells, run as the browser asks for them, and their screens.

The browser asks for a cell once it has opened the screens above it. So each shows as soon as it is
ready, and a filter is back as its tab left it before the charts below are worked out.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from markupsafe import escape

from blufflab.runner.missing import on_missing
from widgets.core.cells import Failure, Output, Value, run_cells
from widgets.core.screen import Screen
from widgets.core.stage import Stage

Post = Callable[[str, dict[str, Any], Sequence[bytes]], None]
"""Sends a model's message, with its buffers, to the browser."""

_DRAWN_BY_JUPYTER = ("_ipython_display_", "_repr_mimebundle_", "_repr_markdown_")


class Cell(NamedTuple):
    source: str
    is_shown: bool


class RunningPage:
    def __init__(
        self,
        model: str,
        notebook: str,
        cells: Sequence[Cell],
        post: Post,
        explain: Callable[[Failure], Output] = lambda failure: failure,
    ) -> None:
        """``model`` is what the browser calls the page, and ``explain`` words a cell's failure."""
        self.model = model
        self.screens: dict[str, Screen] = {}
        """Those that are shown, by their models."""
        self._cells = cells
        self._post = post
        self._explain = explain
        self._running = run_cells([cell.source for cell in cells], f"{notebook}.ipynb")
        self._outputs: list[list[dict[str, str]]] = []

    def receive(self, model: str, content: object, buffers: Sequence[bytes]) -> None:
        if model in self.screens:
            self.screens[model].receive(content, list(buffers))
        elif model == self.model:
            self._post(model, {"method": "custom", "content": self._answer(content)}, ())

    def outputs_of(self, number: int) -> list[dict[str, str]]:
        """Each is some ``html``, or a screen's ``model``. However often asked, a cell runs once."""
        while len(self._outputs) <= number:
            self._outputs.append(self._run(self._cells[len(self._outputs)]))
        return self._outputs[number]

    def close(self) -> None:
        for screen in self.screens.values():
            screen.close()
        self.screens = {}

    def _answer(self, content: object) -> dict[str, object]:
        match content:
            case {"cell": int(number)} if 0 <= number < len(self._cells):
                return {"cell": number, "outputs": self.outputs_of(number)}
        return {}  # to a ping

    def _run(self, cell: Cell) -> list[dict[str, str]]:
        stage = Stage.current()
        was_empty = stage.is_empty
        outputs = [self._explain(o) if isinstance(o, Failure) else o for o in next(self._running)]
        if cell.is_shown:
            return [self._placed(output) for output in outputs]
        stage.is_empty = was_empty  # a teacher's question must cover a screen that can be seen
        return []

    def _placed(self, output: Output) -> dict[str, str]:
        if isinstance(output, Screen):
            return {"model": self._model_of(output)}
        if isinstance(output, Value):
            kind = type(output.value)
            if any(hasattr(kind, method) for method in _DRAWN_BY_JUPYTER):
                on_missing.get()(f"it shows a {kind.__name__}, which only Jupyter can draw")
        return {"html": str(escape(output))}

    def _model_of(self, screen: Screen) -> str:
        for model, shown in self.screens.items():
            if shown is screen:
                return model
        model = f"{self.model}.{len(self.screens)}"
        self.screens[model], screen.post = screen, partial(self._post, model)
        return model
