"""How often simulated learners are starred.

None of them is a person. Each practises a skill until it is starred or has answered 30 questions.
"""

from functools import cache
from itertools import combinations, permutations
from random import Random

from engine.exercises import DRILLS, generate
from engine.exercises.exercise import MISCONCEPTIONS, SKILLS
from engine.exercises.mastery import Mastery

QUESTIONS, SLIPS = 30, 0.05
dealt = cache(generate)


def guesser(exercise, rng):
    """Picks at random, but knows that two different-looking hands seldom tie."""
    if exercise.form == "choose":
        ties = "A tie" in exercise.options and rng.random() < 0.8
        return (rng.randrange(len(exercise.options) - ties),)
    if exercise.form == "order":
        return rng.choice(list(permutations(range(len(exercise.hands)))))
    size = exercise.picks or rng.randint(2, 4)
    return rng.choice(list(combinations(sorted(exercise.hands[0]), size)))


def knower(exercise, rng):
    return () if rng.random() < SLIPS else min(exercise.right)


def holder_of(misconception):
    def answer(exercise, rng):
        trapped = [given for given, name in exercise.traps.items() if name == misconception]
        return trapped[0] if trapped and rng.random() > SLIPS else knower(exercise, rng)

    return answer


def questions_to_star(learner, skill, rng):
    mastery = Mastery([])
    for asked in range(1, QUESTIONS + 1):
        drill = mastery.next_drill([skill], False, rng)
        exercise = dealt(drill, rng.randrange(40))
        mastery.record(drill, learner(exercise, rng) in exercise.right)
        if not mastery.to_go(skill):
            return asked
    return None


def starred(learner, skill, learners):
    rng = Random(skill)
    runs = [questions_to_star(learner, skill, rng) for _ in range(learners)]
    return [asked for asked in runs if asked]


def skills_testing(misconception):
    drills = [each for each in DRILLS.values() if each.aim == misconception and not each.harder]
    return list(dict.fromkeys(drill.skill for drill in drills))


def main(learners=1000):
    print("Simulated learners, not people\n\n| Skill | Guesser | Knower | Knower's questions |")
    for skill, title in SKILLS.items():
        lucky, knew = (starred(each, skill, learners) for each in (guesser, knower))
        shares = f"{len(lucky) / learners:.1%} | {len(knew) / learners:.1%}"
        print(f"| {title} | {shares} | {sum(knew) / len(knew):.1f} |")
    print("\n| Misconception held | Skill that asks about it | Starred |")
    for name, misconception in MISCONCEPTIONS.items():
        for skill in skills_testing(name):
            share = len(starred(holder_of(name), skill, learners)) / learners
            print(f"| {misconception.title} | {SKILLS[skill]} | {share:.1%} |")


if __name__ == "__main__":
    main()
