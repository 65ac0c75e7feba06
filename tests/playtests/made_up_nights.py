"""Sheets of a made-up game that is fair and dull, unless a fault is planted in it."""

import numpy as np

from playtests.feedback import USUAL_QUESTIONS
from playtests.frames.reading import read_frames
from playtests.importing.options import Options
from playtests.importing.steps import import_files
from sessions.store.log import Log

ACTIONS = ("swap", "add", "recover", "remove")
FAULTS = {
    "last seat": "the last of four seats wins half the deals",
    "recover unused": "recover is 2% of card actions",
    "lock": "one opening in five locks, and is four times as likely to win",
    "length": "a deal averages 12 minutes",
    "clarity": "clarity is rated about 2",
}


class Night:
    """Four players. With ``differences`` of 1, groups differ as much as the priors expect."""

    def __init__(self, rng, name, fault, differences):
        def varied(spread, size=None):
            return np.exp(rng.normal(0, spread * differences, size))

        self.rng, self.name, self.fault = rng, name, fault
        self.seats = varied(0.17, 4) * [1, 1, 1, 3 if fault == "last seat" else 1]
        self.skills = varied(0.3, 4)
        self.habits = varied(0.43, 4) * [1, 1, 0.06 if fault == "recover unused" else 1, 1]
        self.seconds = (720 if fault == "length" else 420) * varied(0.2)
        self.moods, self.dislikes = np.log(varied(0.4, 5)), varied(0.45, 5)
        self.moods[1] -= fault == "clarity"
        self.deals, self.moves, self.answers = [], [], []

    def pick(self, weights, size=None):
        return self.rng.choice(len(weights), size, p=weights / weights.sum())

    def play(self, number):
        rng, chairs = self.rng, (np.arange(4) + number) % 4
        locks = rng.random(4) < 0.2
        weights = self.seats * self.skills[chairs] * (4 if self.fault == "lock" else 1) ** locks
        seconds, winner = self.seconds * rng.lognormal(-0.03, 0.25), chairs[self.pick(weights)]
        deal = f"{self.name},{number + 1}"
        self.deals.append(f"{deal},4,{chairs[0] + 1},{winner + 1},{seconds:.0f}")
        for chair, locked in zip(chairs + 1, locks, strict=True):
            self.moves.append(f"{deal},0,{chair},open,{5 if locked else 2}")
        turns = [(round_, chair + 1) for round_ in (1, 2, 3) for chair in chairs[~locks]]
        for (round_, chair), action in zip(turns, self.pick(self.habits, len(turns)), strict=True):
            self.moves.append(f"{deal},{round_},{chair},{ACTIONS[action]},")

    def answer(self, player):
        ratings = np.clip(np.round(self.rng.normal(3 + self.moods, 1)), 1, 5).astype(int)
        disliked = (*ACTIONS, "lock")[self.pick(self.dislikes)]
        self.answers.append(",".join(map(str, [self.name, f"Tester {player}", *ratings, disliked])))


def made_up_nights(seed, playtests, deals=(2, 12), fault=None, differences=1):
    rng = np.random.default_rng(seed)
    nights = [Night(rng, f"Night {n}", fault, differences) for n in range(playtests)]
    for night in nights:
        for number in range(rng.integers(deals[0], deals[1] + 1)):
            night.play(number)
        for player in range(4):
            night.answer(player)
    asked = [question.wording for question in (*USUAL_QUESTIONS[:5], USUAL_QUESTIONS[6])]
    headers = {
        "deals": "session,deal,players,first,winner,seconds",
        "moves": "session,deal,round,seat,action,cards",
        "answers": ",".join(["session,name", *asked]),
    }
    sheets = [
        (name, "\n".join([header, *(row for n in nights for row in getattr(n, name))]).encode())
        for name, header in headers.items()
    ]
    with Log.scratch() as log:
        import_files(log, sheets, Options(encoding="ascii"))
        return read_frames(log)
