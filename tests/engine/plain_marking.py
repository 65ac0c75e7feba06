"""An exercise's right answers, worked out again from its prompt and cards."""

import re
from fractions import Fraction
from itertools import combinations, permutations

from engine.hands.ranking import plain_value
from engine.liars import Claim, chance


def quoted(exercise):
    return Claim.parse(re.search("“(.*)”", exercise.prompt)[1])


def right_answers(ex):
    values = [plain_value(hand) for hand in ex.hands]
    if ex.form == "order":
        orders = permutations(range(len(values)))
        return {o for o in orders if [values[n] for n in o] == sorted(values, reverse=True)}
    if ex.picks:
        wanted = Claim.parse(re.search("make (.*), and", ex.prompt)[1]).category
        fives = combinations(sorted(ex.hands[0]), 5)
        return {five for five in fives if plain_value(five).category is wanted}
    if ex.form == "pick":
        sets = (some for n in range(1, 6) for some in combinations(sorted(ex.hands[0]), n))
        costs = {s: (len(s), sum(c.is_joker for c in s)) for s in sets if quoted(ex).holds(s)}
        return {some for some, cost in costs.items() if cost == min(costs.values())}
    return {(place,) for place, text in enumerate(ex.options) if is_right(ex, text, values)}


def is_right(ex, option, values):
    if ex.prompt == "Which hand wins?":
        one, other = values
        return {"Hand A": one > other, "Hand B": other > one, "A tie": one == other}[option]
    if ex.prompt.startswith("Is "):
        return (option == "True") == quoted(ex).holds(ex.hands[0])
    if ex.prompt.startswith("You draw"):
        odds = chance(re.search(r"chance of (.*)\?", ex.prompt)[1], ex.hands[0])
        return Fraction(*map(int, option.split(" in "))) == odds
    if ex.hands:
        return option.lower() in (str(values[0].category), values[0].headline)
    measure = Claim.parse if "higher" in ex.prompt else chance
    return all(measure(option) > measure(other) for other in ex.options if other != option)
