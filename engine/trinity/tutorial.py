"""A guided deal for any rules: the learner, in seat 0, tries each action against a partner."""

from dataclasses import replace
from math import ceil

from engine.trinity.actions import PASS, Action
from engine.trinity.moves import Move
from engine.trinity.rules import Rules
from engine.trinity.schedule import WITH_BETS, WITH_CARDS
from engine.trinity.state import State

LEARNER, PARTNER = 0, 1
_MOST_OPENED = 3


def to_try(rules: Rules) -> list[Action]:
    """The actions to teach. One that can empty the hand comes last, to leave the others cards."""
    actions = rules.card_actions if rules.has_card_turns else ()
    return sorted((each for each in actions if each != PASS), key=lambda a: a.many)


def guided_rules(rules: Rules, actions: int) -> Rules:
    """The same game, with rounds for so many actions, the learner always first, and chips enough.

    Where a bet takes the place of an action, there is a turn for one as well.
    """
    turns = actions + 1 if actions and "either" in rules.phases else actions
    card_turns_a_round = sum(phase in WITH_CARDS for phase in rules.phases)
    bets_a_round = sum(phase in WITH_BETS for phase in rules.phases)
    rounds = max(1, ceil(turns / max(1, card_turns_a_round)))
    dearest_action = max((action.cost for action in rules.actions), default=0)
    needed = rules.ante + rounds * bets_a_round * rules.min_bet + turns * dearest_action
    return replace(rules, rounds=rounds, rotate_lead=False, stack=max(rules.stack, needed))


def opening_size(rules: Rules) -> int:
    """How many to put down, and keep enough in hand for every action."""
    if not rules.has_card_turns:
        return rules.hand_size
    actions = to_try(rules)
    given_up = sum(action.chosen for action in actions)
    gained = sum(to == "my hand" for action in actions for _, to in action.moves)
    most_at_once = max((action.chosen for action in actions), default=0)
    to_keep = max(given_up - gained, most_at_once, 1)
    return max(1, min(_MOST_OPENED, rules.hand_size - to_keep))


def untried(state: State) -> list[Action]:
    used = {step.kind for step in state.history if step.seat == LEARNER}
    return [action for action in to_try(state.rules) if action.name not in used]


def next_action(state: State) -> Action | None:
    """The first that the learner has not tried and may take now."""
    kinds = state.legal_moves().kinds
    return next((action for action in untried(state) if action.name in kinds), None)


def was_attacked(state: State) -> bool:
    named = state.rules.named
    return any(
        (step.seat, step.target) == (PARTNER, LEARNER) and named[step.kind].attacks
        for step in state.history
    )


def partners_move(state: State) -> Move:
    """It attacks once, and otherwise makes way for what the learner has still to try."""
    moves, rules = state.legal_moves(), state.rules
    if state.phase == "opening":
        return Move("open", state.piles.hands[PARTNER][: opening_size(rules)])
    hand = state.piles.hands[PARTNER]
    options = []
    for action in rules.card_actions:
        targets = [LEARNER, PARTNER] if action.aimed else [None]
        options += [Move(action.name, hand[: action.chosen], target) for target in targets]

    def helpfulness(move: Move) -> tuple[bool, int, bool]:
        after = state.apply(move)
        offered = after.card_moves(LEARNER).kinds
        possible = sum(action.name in offered for action in untried(after))
        return was_attacked(after), possible, move.target != LEARNER

    staying_in = Move("call" if "call" in moves.kinds else "check")
    return max((move for move in options if move in moves), key=helpfulness, default=staying_in)
