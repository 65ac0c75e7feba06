"""What a column is taken to be."""

from typing import NamedTuple

LEFT_OUT = "left out"


class Kind(NamedTuple):
    role: str
    scale: tuple[int, int] | None = None
    """A rating's worst and best. Without it, the values decide."""
    topic: str | None = None
    """The kit's topic that a question counts as; "" for none, or None if its wording decides."""

    def __str__(self) -> str:
        """As ``--column`` takes it."""
        word = self.topic or ("own " if self.topic == "" else "") + self.role
        return f"{word} {self.scale[0]}-{self.scale[1]}" if self.scale else word

    def in_words(self) -> str:
        scale = ""
        if self.scale:
            scale = f" {min(self.scale)} to {max(self.scale)}, {self.scale[1]} is most"
        return self.role + scale + (f"; counts as {self.topic}" if self.topic else "")
