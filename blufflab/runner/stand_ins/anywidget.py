"""As much of anywidget as a screen uses, for a page that has no Jupyter."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import traitlets

from blufflab.runner.missing import refuse


class AnyWidget(traitlets.HasTraits):
    post: Callable[[dict[str, Any], Sequence[bytes]], None] | None = None
    """Sends a message to the page, once the widget is on one."""
    comm: object = "open"
    """As in ipywidgets, it is None once the widget has been closed."""

    @property
    def layout(self) -> object:
        refuse("ipywidgets")

    def add_class(self, _: str) -> None:
        refuse("ipywidgets")

    def on_msg(self, _: object) -> None:
        """The page's messages are handed to ``receive`` directly."""

    def send(self, content: object, buffers: Sequence[bytes] = ()) -> None:
        if self.post:
            self.post({"method": "custom", "content": content}, buffers)

    def send_state(self, _: object = None) -> None:
        if self.post:
            state = {name: getattr(self, name) for name in self.trait_names(sync=True)}
            self.post({"method": "update", "state": state}, ())

    @contextmanager
    def hold_sync(self) -> Iterator[None]:
        yield
        self.send_state()

    def close(self) -> None:
        self.post = self.comm = None
