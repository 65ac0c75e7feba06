"""On the class board: homework comes in as files or codes, and goes under the right students."""

from typing import NamedTuple

from engine.words import counted, listed
from sessions.classes import homework
from sessions.classes.hand_in import HandIn, read_codes
from sessions.classes.joining import one_row_each
from sessions.rooms.room import Room
from widgets.core.panel import Form, Panel
from widgets.site.handing_in import in_words

_MOST_BYTES = 4_000_000
_WHY_LEFT_OUT = {
    "closed": "it is closed on this board. To take it, open it, and add their work again",
    "begun": "they began it in class, and that stands",
    "reset": "you have reset it since they sat it",
}


class Waiting(NamedTuple):
    hand_in: HandIn
    player: str
    remark: str
    """Why it seems to be that player's, or why to think twice."""


class Homework(Panel):
    template = "site/homework.html"
    most_bytes = _MOST_BYTES
    in_words = staticmethod(in_words)

    def __init__(self, room: Room) -> None:
        self.room = room
        self.waiting: dict[str, Waiting] = {}
        self.refusals: list[str] = []

    def students(self) -> dict[str, str]:
        members = one_row_each(self.room)
        names = {m.player: " · ".join(filter(None, (m.note, m.school_id, m.name))) for m in members}
        return dict(sorted(names.items(), key=lambda pair: pair[1].casefold()))

    def read_files(self, form: Form) -> None:
        self._read([(name, content.decode(errors="ignore")) for name, content in form.files()])

    def read_pasted(self, form: Form) -> None:
        self._read([("What you pasted", form.text("codes"))])

    def _read(self, texts: list[tuple[str, str]]) -> None:
        self.room.refresh()
        self.refusals = []
        for source, text in texts:
            hand_ins, refused = read_codes(text[:_MOST_BYTES].replace("\0", ""))  # UTF-16 too
            self.refusals += [f"{source}: {sentence}" for sentence in refused]
            if not hand_ins and not refused:
                self.refusals.append(f"{source} has no homework code. One begins with BLUFF1.")
            for hand_in in hand_ins:
                self._hold(hand_in)

    def _hold(self, hand_in: HandIn) -> None:
        if not homework.is_sound(hand_in):
            self.refusals.append(f"The work of {hand_in.name} has answers that no lesson gives.")
            return
        player, clue = homework.likely_owner(self.room, hand_in) or ("", "")
        remark = f"Matched by {clue}." if player else "Choose who this is."
        others = [each for each in homework.earlier_owners(self.room, hand_in) if each != player]
        other_students = [self.students()[each] for each in others] + [
            each.hand_in.name
            for each in self.waiting.values()
            if each.hand_in.sender == hand_in.sender and each.hand_in.name != hand_in.name
        ]
        if other_students:
            remark += f" The same browser’s work was also handed in for {other_students[0]}."
        if others:
            remark += " If that was a mistake, tap their row, and take their homework back."
        key = f"{hand_in.sender} {hand_in.name} {hand_in.skipped} {len(hand_in.work)}"
        self.waiting[key] = Waiting(hand_in, player, remark)

    def take_homework(self, form: Form) -> str:
        """What has no student yet goes on waiting, as does a check that is closed."""
        chosen = {key: form.text(f"owner {key}") for key in self.waiting}
        chosen = {key: player for key, player in chosen.items() if player}
        if not chosen:
            raise ValueError("Choose whose work it is first.")
        with self.room.changing():
            taken = {
                key: homework.take(self.room, player, self.waiting[key].hand_in)
                for key, player in chosen.items()
            }
        self.refusals = self._left_out(taken)
        for key, each in taken.items():
            if "closed" not in each.left_out.values():
                del self.waiting[key]
        if students := {chosen[key] for key, each in taken.items() if each.new}:
            return f"Added the homework of {counted(len(students), 'student')}."
        return "Nothing was added." if self.refusals else "All of that was already in the marks."

    def _left_out(self, taken: dict[str, homework.Taken]) -> list[str]:
        names: dict[tuple[str, str], set[str]] = {}
        for key, each in taken.items():
            for check in each.left_out.items():
                names.setdefault(check, set()).add(self.waiting[key].hand_in.name)
        return [
            f"The check {occasion} was left out for {listed(sorted(whose))}: {_WHY_LEFT_OUT[why]}."
            for (occasion, why), whose in names.items()
        ]

    def drop_homework(self) -> None:
        self.waiting, self.refusals = {}, []
