"""A first round of Liar's Poker, played by the engine from a stacked pack, one idea at a time."""

from typing import NamedTuple

from engine import liars
from engine.languages import N_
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
        N_("You open"),
        N_(
            "Only you can see these cards. Say something about them. It may be the truth, or a lie."
        ),
        N_("Claim a pair of 9s"),
        ("claim a pair of 9s", "accept", "discard Kd 5c 2d", "claim two pair, queens and 9s"),
        bluff=N_("Claim a pair of kings"),
    ),
    Stage(
        N_("Fox believed you"),
        N_(
            "Fox took your cards, swapped three, and had to claim something higher. You know that "
            "Fox started with two 9s. Do you believe the new claim?"
        ),
        N_("Accept"),
        ("accept",),
        (
            (
                N_("Call “Liar!”"),
                N_("You could, and in a real game you might. This time, see the cards."),
            ),
        ),
    ),
    Stage(
        N_("It was true"),
        N_("The cards are yours now. You may swap up to four of them. Which one is no help?"),
        N_("Swap the 4"),
        ("discard 4s",),
        (
            (
                N_("Swap a queen"),
                N_("That breaks up your two pair. Another queen or 9 would improve it."),
            ),
        ),
    ),
    Stage(
        N_("No luck, but you must raise"),
        N_("Your claim has to be higher than the last. Naming one more card is enough."),
        N_("Claim two pair, queens and 9s with a 7"),
        ("claim two pair, queens and 9s with a 7", "accept", "discard 7h", "claim four queens"),
        (
            (
                N_("Claim a pair of aces"),
                N_("Any pair is lower than two pair, so that is no raise."),
            ),
        ),
    ),
    Stage(
        N_("Think back"),
        N_("You passed Fox two queens, two 9s and a 7. Fox swapped just one card."),
        N_("Call “Liar!”"),
        ("liar",),
        ((N_("Accept"), N_("Count the queens. Two, and one new card, make three at most.")),),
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
        if self.hint:
            return
        moves = stage.moves
        if option == stage.bluff:
            self.hint = N_("Your bluff worked, and Fox only found out on looking.")
            moves = (option, *moves[1:])
        for move in moves:
            self.state = self.state.apply(move)
        self.place += 1
