"""What notebooks place on a page. Each function returns one widget."""

from functools import partial

from widgets.core.guard import show
from widgets.core.screen import Screen
from widgets.games.local import LocalGame
from widgets.lessons.ladder import Ladder
from widgets.lessons.picker import Picker
from widgets.lessons.practice import Practice
from widgets.rooms.door import Door
from widgets.rooms.host import Rooms
from widgets.rooms.player import RoomPage

__all__ = [
    "dashboard",
    "hand_picker",
    "host_rooms",
    "join_box",
    "ladder",
    "liars_poker",
    "practice",
    "room",
    "trinity_poker",
]


def ladder(jokers: int = 0) -> Screen:
    """The hands from best to worst, each with an example."""
    return show(lambda _: Ladder(jokers))


def hand_picker(jokers: int = 0) -> Screen:
    """Pick any five cards and see what they make."""
    return show(lambda _: Picker(jokers))


def practice(*skills: str) -> Screen:
    """Generated questions on the named skills, until they are mastered."""
    return show(lambda visitor: Practice(visitor, skills))


def liars_poker() -> Screen:
    """Liar's Poker for bots and people who share one device."""
    return show(partial(LocalGame, game="liars"))


def trinity_poker() -> Screen:
    """Trinity Poker for bots and people who share one device. Every move is logged."""
    return show(partial(LocalGame, game="trinity"), host_only=True)


def join_box() -> Screen:
    """Where a room's code or a personal code is typed."""
    return show(Door)


def room() -> Screen:
    """A member's place in a room: the lobby, then a shared table."""
    return show(RoomPage)


def host_rooms() -> Screen:
    """Make rooms, seat people and run the tables."""
    return show(Rooms, host_only=True)


def dashboard() -> Screen:
    """What the log says about Trinity Poker."""
    from widgets.analysis.page import Dashboard

    return show(Dashboard, host_only=True)
