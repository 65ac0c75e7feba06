"""Made-up playtests, to show what the dashboards do. Bots make the moves; all else is invented."""

from datetime import date, datetime, timedelta
from random import Random
from typing import cast

from engine import trinity
from engine.trinity.bots.styles import STYLES
from playtests import feedback
from playtests.frames.cache import erase_playtests
from playtests.recorder.recording import STAMPS, Recording
from sessions.session import EXPERIENCE, Session, playtests_in
from sessions.store.log import Log
from sessions.tables.table import Player, Table
from sessions.versions import STANDARD, Version

PLAYTESTS, DEALS = 16, 12
_STEALING = Version("Stealing", trinity.Rules(recover_other="steal"), "Made up: is action 3 used?")
_SECONDS = {"open": 24, "swap": 17, "add": 14, "recover": 25, "remove": 20}
_PACE = dict(zip(EXPERIENCE, (1.3, 1.0, 0.8), strict=True))
_RATINGS = {"enjoyment": 3.9, "clarity": 2.9, "control": 3.3, "pace": 3.6, "again": 4.0}
_COMMENTS = {
    "best": ("Knocking a king off the top.", "Winning with a recovered card."),
    "confusing": ("Whose discard does action 3 take?", "Nothing to do after locking."),
    "change": ("Allow passing.", "Turn the discards face up.", "Fewer rounds of betting."),
}


def add_example(log: Log) -> None:
    real_clock = log.now
    try:
        with log.transaction():
            if playtests_in(log, ["example"]):
                return
            for number in range(PLAYTESTS):
                _Playtest(log, number).play()
    finally:
        log.now = real_clock


def remove_example(log: Log) -> None:
    erase_playtests(log, *(session.id for session in playtests_in(log, ["example"])))


class _Playtest:
    def __init__(self, log: Log, number: int) -> None:
        self.log, self.rng = log, Random(number)
        self.on_screens = number % 3 != 2  # every third night is at a real table
        day = date(2026, 1, 9) + timedelta(weeks=number)
        self.time = datetime(day.year, day.month, day.day, 19).timestamp()
        log.now = lambda: self.time
        name, version = f"Made-up night {number + 1}", _STEALING if number % 2 else STANDARD
        self.session = Session.open(
            log, "playtest", name, source="example", day=day, version=version
        )
        self.habits = {}
        for letter in self.rng.sample("ABCDEFGH", 4 if number % 5 else 3):
            level = list(EXPERIENCE)[ord(letter) % 3]
            player = self.session.add_player(f"Made-up {letter}", level)
            self.habits[player] = _PACE[level], self.rng.sample(list(STYLES.values()), 3)

    def play(self) -> None:
        if self.on_screens:
            self._at_screens()
        else:
            self._at_a_table()
        for player in self.habits:
            answers = [(question, self._answer(question)) for question in feedback.USUAL_QUESTIONS]
            feedback.respond(self.session, player, [each for each in answers if each[1]])

    def _think(self, state: trinity.State, player: str, deal: int) -> trinity.Move:
        pace, styles = self.habits[player]
        move: trinity.Move = styles[deal % 3](state.view(state.to_move), self.rng)
        usual = _SECONDS.get(move.kind, 11) * pace * 1.3 * deal**-0.15
        self.time += round(usual * self.rng.lognormvariate(0, 0.35), 1)
        return move

    def _at_screens(self) -> None:
        table = Table.open(self.session, self.session.version.rules, list(map(Player, self.habits)))
        for deal in range(1, DEALS + 1):
            table.start_deal(table.turn, seed=self.rng.getrandbits(64))
            while player := table.to_move:
                state = cast(trinity.State, table.deals[-1].state)
                table.play(player, str(self._think(state, player, deal)), table.turn)
            for player in self.rng.sample(list(self.habits), 2):
                feedback.rate_deal(
                    self.log, self.session.id, player, table.deal_id(deal), self._rating(3.7)
                )

    def _at_a_table(self) -> None:
        recording = Recording.open(self.session, list(self.habits))
        for deal in range(1, DEALS + 1):
            recording.start_deal()
            players = recording.deals[-1].players
            rules = self.session.version.rules
            state = trinity.start(len(players), rules, seed=self.rng.getrandbits(64))
            while (seat := state.to_move) is not None:
                move = self._think(state, players[seat], deal)
                target = None if move.target is None else players[move.target]
                recording.act(
                    players[seat], move.kind, target, len(move.cards) or None, move.amount
                )
                if self.rng.random() < (0.4 if move.kind == "recover" else 0.03):
                    recording.stamp(self.rng.choice(STAMPS))
                state = state.apply(move)
            if state.outcome and recording.deals[-1].is_open:
                recording.end(*(players[winner] for winner in state.outcome.winners))

    def _rating(self, usual: float) -> int:
        return min(5, max(1, round(self.rng.gauss(usual, 0.9))))

    def _answer(self, question: feedback.Question) -> float | str:
        if question.kind == "rating":
            return self._rating(_RATINGS[question.topic])
        if question.kind == "action":
            weights = (2, 1, 1, 5, 1) if question.topic == "favourite" else (1, 1, 6, 1, 3)
            return self.rng.choices(feedback.actions_of(trinity.Rules()), weights)[0]
        says = self.rng.random() < 0.15
        return f"Made up: {self.rng.choice(_COMMENTS[question.topic])}" if says else ""
