"""A lesson's box that shows a learner's records, and follows them from other boxes and tabs."""

from collections.abc import Hashable

from widgets.core.panel import Panel
from widgets.core.visitor import Visitor


class LearnerPanel(Panel):
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self._changes = visitor.learning.changes()
        self.learner = visitor.learner()
        self.read_records()

    def refresh(self) -> Hashable:
        if (changes := self.visitor.learning.changes()) != self._changes:
            self.learner = self.visitor.learner()
            self.read_records()
            self._changes = changes
        return changes

    def read_records(self) -> None:
        """Called at the start, when the records change, and when they become someone else's."""
        raise NotImplementedError
