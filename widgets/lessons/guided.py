"""A first round of Liar's Poker, played by the engine from a stacked pack, one idea at a time."""

from typing import NamedTuple

from engine import liars
from widgets.core.panel import Panel

DECK = "9s 9h Kd 5c 2d  Qc Qd 4s  7h  3c"


class Stage(NamedTuple):
    title: str
    text: str
    right: str
    moves: tuple[str, ...]
    """The learner's moves, then the bot's replies."""
    wrong: tuple[tuple[str, str], ...] = ()
    """Other buttons, each with what to learn from tapping it."""
    bluff: str = ""
    """A lie that may be told instead of the first move. The replies are the same."""


STAGES = (
    Stage(
        "You open",
        "Only you can see these cards. Say something about them. It may be the truth, or a lie.",
        "Claim a pair of 9s",
        ("claim a pair of 9s", "accept", "discard Kd 5c 2d", "claim two pair, queens and 9s"),
        bluff="Claim a pair of kings",
    ),
    Stage(
        "Fox believed you",
        "Fox took your cards, swapped three, and had to claim something higher. You know that "
        "Fox started with two 9s. Do you believe the new claim?",
        "Accept",
        ("accept",),
        (("Call “Liar!”", "You could, and in a real game you might. This time, see the cards."),),
    ),
    Stage(
        "It was true",
        "The cards are yours now. You may swap up to four of them. Which one is no help?",
        "Swap the 4",
        ("discard 4s",),
        (("Swap a queen", "That breaks up your two pair. Another queen or 9 would improve it."),),
    ),
    Stage(
        "No luck, but you must raise",
        "Your claim has to be higher than the last. Naming one more card is enough.",
        "Claim two pair, queens and 9s with a 7",
        ("claim two pair, queens and 9s with a 7", "accept", "discard 7h", "claim four queens"),
        (("Claim a pair of aces", "Any pair is lower than two pair, so that is no raise."),),
    ),
    Stage(
        "Think back",
        "You passed Fox two queens, two 9s and a 7. Fox swapped just one card.",
        "Call “Liar!”",
        ("liar",),
        (("Accept", "Count the queens. Two, and one new card, make three at most."),),
    ),
)


class Guided(Panel):
    template = "lessons/guided.html"
    stages = STAGES

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self.state = liars.start(2, liars.Rules(points=1), deck=DECK, opener=0)
        self.place, self.hint = 0, ""

    def options(self) -> list[str]:
        stage = STAGES[self.place]
        return sorted([stage.right, *(dict(stage.wrong) or [stage.bluff])])

    def choose(self, option: str) -> None:
        stage = STAGES[self.place]
        self.hint = dict(stage.wrong).get(option, "")
        if not self.hint:
            bluffed = option == stage.bluff
            self.hint = "Your bluff worked, and Fox only found out on looking." if bluffed else ""
            for move in (option, *stage.moves[1:]) if bluffed else stage.moves:
                self.state = self.state.apply(move)
            self.place += 1
