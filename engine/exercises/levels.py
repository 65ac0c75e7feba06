"""The course as a ladder of games. Each level adds a little to the one before."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from engine import liars
from engine.exercises import DRILLS, Asked
from engine.exercises.mastery import Mastery
from engine.hands.values import Category
from engine.languages import N_, _

MOST_IN_A_STEP = 4
FIRST_OWN_NUMBER = 1000


class Level(NamedTuple):
    number: int
    """1 to 7 in the course. A teacher's own has a large one, which students never see."""
    title: str
    new: tuple[Category, ...]
    """The rungs that it adds."""
    why: str
    """What the level before left a player wanting, and what this one gives."""
    rules: liars.Rules
    drills: tuple[str, ...]
    """Asked in the short step after its game."""
    lesson: str
    """What that step opens with."""
    bot: str = "gentle"

    @property
    def is_own(self) -> bool:
        return self.number >= FIRST_OWN_NUMBER

    @property
    def label(self) -> str:
        return _("Extra level") if self.is_own else _("Level %(number)s", number=self.number)

    @property
    def name(self) -> str:
        """As a list of levels gives it."""
        return f"{self.label}: {self.title if self.is_own else _(self.title).lower()}"

    def to_data(self) -> dict[str, Any]:
        return self._asdict() | {"rules": self.rules.to_data()}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Level":
        new, rules = tuple(map(Category, data["new"])), liars.Rules.from_data(data["rules"])
        return cls(**data)._replace(new=new, rules=rules, drills=tuple(data["drills"]))


def _adding(number: int, title: str, *new: Category, why: str, drills: str, lesson: str) -> Level:
    rules = liars.Rules(points=3, jokers=0, top=new[-1], kickers=False, featured=new)
    return Level(number, title, new, why, rules, tuple(drills.split()), lesson)


_LEVELS = (
    _adding(
        1,
        N_("High cards and pairs"),
        Category.HIGH_CARD,
        Category.PAIR,
        why=N_(
            "Say what is in your five cards, or lie. The bot believes you, or calls “Liar!”. "
            "Whoever is wrong takes a penalty point, and three lose the game. "
            "A card’s rank is its number or letter."
        ),
        drills="name_pair higher_rank name_high_card",
        lesson=N_(
            "Ranks climb from 2 to 10, then jack, queen, king and ace. "
            "Any pair beats any high card: two 2s beat an ace."
        ),
    ),
    _adding(
        2,
        N_("Two pair and three of a kind"),
        Category.TWO_PAIR,
        Category.THREE_OF_A_KIND,
        why=N_("So far nothing beat a pair of aces. Now two hands do."),
        drills="win_three name_two_pair name_three_of_a_kind truth_contained",
        lesson=N_(
            "The rung counts first, however big the cards: three 2s beat aces and kings. "
            "A claim is true if the cards contain it, so three 8s also contain “a pair of 8s”."
        ),
    ),
    _adding(
        3,
        N_("Straights and flushes"),
        Category.STRAIGHT,
        Category.FLUSH,
        why=N_("No ranks match? Look again. Five in a row, or five of one suit, beat all so far."),
        drills="win_flush name_straight name_flush name_ace_low name_wrap_around",
        lesson=N_(
            "A flush beats a straight. An ace can end a straight (10-J-Q-K-A) or start one "
            "(A-2-3-4-5), but a row never goes round the corner: Q-K-A-2-3 is no straight."
        ),
    ),
    _adding(
        4,
        N_("Full house and four of a kind"),
        Category.FULL_HOUSE,
        Category.FOUR_OF_A_KIND,
        why=N_("Holding three of a kind, you had nothing to draw for. Now you have."),
        drills="win_full_house name_full_house name_four_of_a_kind order_flush",
        lesson=N_(
            "A full house goes by its three, so 8-8-8-2-2 (“8s full of 2s”) beats 7-7-7-A-A."
        ),
    ),
    Level(
        5,
        N_("Kickers and the straight flush"),
        (Category.STRAIGHT_FLUSH,),
        N_(
            "Handed a pair, and drew nothing better? Until now you had to lie. Now you can name a "
            "side card, a kicker: “a pair of 9s with a king” is higher than “a pair of 9s”."
        ),
        liars.Rules(
            points=3,
            jokers=0,
            top=Category.STRAIGHT_FLUSH,
            featured=(Category.PAIR, Category.TWO_PAIR, Category.STRAIGHT_FLUSH),
        ),
        ("win_kicker", "higher_detail", "name_straight_flush", "tie_ranks"),
        N_(
            "Kickers matter only when the main cards tie. Compare them from the highest, one at a "
            "time. If all five ranks match it is a tie: no suit is better than another."
        ),
    ),
    Level(
        6,
        N_("Jokers are wild"),
        (Category.FIVE_OF_A_KIND,),
        N_(
            "Always one card short? A joker plays as whichever card helps most, even one that you "
            "already hold."
        ),
        liars.Rules(
            points=3,
            featured=(Category.THREE_OF_A_KIND, Category.STRAIGHT, Category.FIVE_OF_A_KIND),
        ),
        ("joker_groups", "joker_five", "joker_top"),
        N_(
            "The first use that you see is often not the best. With a pair, a joker could make two "
            "pair, but it also makes three of a kind, which is higher."
        ),
    ),
    Level(
        7,
        N_("The whole game"),
        (),
        N_(
            "Every hand is in play, and the pack is no longer stacked. Big hands are now as "
            "rare as they really are, so doubt them."
        ),
        liars.Rules(points=3),
        ("truth_better_hand", "higher_category", "proof_side_card", "truth_contained"),
        N_("A better hand does not cover a different one: two kings are not “a pair of 9s”."),
    ),
)
LEVELS = {level.number: level for level in _LEVELS}


class Marked(NamedTuple):
    drill: str
    right: bool
    misconception: str | None


def practice_for(miss: Marked) -> str:
    """The drill that is aimed at the misconception, or else the one that was missed."""
    if miss.misconception in (None, DRILLS[miss.drill].aim):
        return miss.drill
    aimed = [drill for drill in DRILLS.values() if drill.aim == miss.misconception]
    return min(aimed, key=lambda drill: (drill.harder, drill.skill == "order")).name


def step_to_come(
    level: Level, mastery: Mastery, in_game: Sequence[Marked], in_step: Sequence[Marked]
) -> list[str]:
    """The drills left in the step after a game: what the game showed up first, a miss again."""
    sent = [practice_for(each) for each in in_game if not each.right]
    fresh = [drill for drill in level.drills if mastery.owed[drill]]
    if level.is_own:  # the teacher chose them, so even those who know are asked
        fresh += level.drills
    tried = {each.drill: each.right for each in in_step}
    untried = [drill for drill in dict.fromkeys((*sent, *fresh)) if drill not in tried]
    missed = [drill for drill, right in tried.items() if not right]
    return [*untried, *missed][: max(0, MOST_IN_A_STEP - len(in_step))]


def within(drill: str, top: Category, rng: Random, tries: int = 500) -> Asked:
    """A fresh question that needs no hand above ``top``, as far as the drill has any."""
    for _try in range(tries):
        if (asked := Asked(drill, rng.getrandbits(48))).exercise().highest <= top:
            break
    return asked
