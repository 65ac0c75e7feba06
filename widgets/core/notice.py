"""What stands in for a widget that cannot be shown."""

from widgets.core.panel import Panel


class Notice(Panel):
    template = "core/notice.html"

    def __init__(self, title: str, text: str) -> None:
        self.title, self.text = title, text
