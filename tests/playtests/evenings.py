"""Seeded, made-up evenings that come in by every way, each with a plain record of what is known.

The engine plays every deal. A way in then writes down as much as such a recorder would, and notes
in a `Known` what a reader could tell from that.
"""

from dataclasses import dataclass, field
from random import Random

from engine import trinity
from engine.trinity.bots.styles import STYLES
from engine.trinity.moves import phase_of
from playtests import feedback
from playtests.design import Design
from playtests.recorder.recording import Recording
from sessions.session import Session
from sessions.tables.table import Player, Table
from sessions.versions import STANDARD, Version
from tests.playtests.importing_support import take

NAMES = ("Ada", "Bo", "Cy", "Di")
TWO_ROUNDS = Version("Two rounds", trinity.Rules(rounds=2))
RECORDER_MODES = ("every move", "skips betting", "ends early", "timing only", "left open")
DEAL_COLUMNS = ("players", "first", "winner", "seconds")
ACTION_COLUMNS = ("round", "seat", "target", "cards", "seconds")
WAYS = (
    "screens",
    *RECORDER_MODES,
    "any mode",
    "sheet",
    "sheet of names",
    *(f"deals without {column}" for column in DEAL_COLUMNS),
    *(f"actions without {column}" for column in ACTION_COLUMNS),
)
OWN_QUESTION = feedback.new_question("rating", "The chips were handy.")


@dataclass
class Known:
    """One finished deal. None is what nobody could tell."""

    version: str
    seconds: float | None = None
    by_folds: bool | None = None
    first_seat_won: float | None = None
    last_seat_won: float | None = None
    openings: list[int] | None = None
    card_actions: list[str] = field(default_factory=list)
    betting: list[str] = field(default_factory=list)
    """Only of rounds in which all of it was written down, with what was legal."""


@dataclass
class Played:
    """A deal as it really went. Each move has its seat and its seconds."""

    moves: list
    steps: tuple
    winners: tuple
    by_folds: bool

    @property
    def seconds(self):
        return sum(seconds for *_, seconds in self.moves)

    def share_of(self, seat):
        return (seat in self.winners) / len(self.winners)

    def kinds(self, phase):
        return [move.kind for _, move, _ in self.moves if phase_of(move.kind) == phase]

    @property
    def openings(self):
        return [len(move.cards) for _, move, _ in self.moves if move.kind == "open"]


class Evening:
    def __init__(self, log, clock, seed, way, version=STANDARD, deals=9):
        self.log, self.clock, self.way, self.version = log, clock, way, version
        self.rng, self.name = Random(f"{seed} {way}"), f"Made-up night {seed}"
        self.slowness, self.timidity = self.rng.choice((10, 30)), self.rng.choice((0.05, 0.6))
        self.known, self.ratings, self.least_useful = [], {}, []
        if way == "screens":
            self._on_screens(deals)
        elif way in (*RECORDER_MODES, "any mode"):
            self._at_a_table(deals)
        else:
            self._on_sheets(deals)

    def _choose(self, state):
        if "fold" in state.legal_moves().kinds and self.rng.random() < self.timidity:
            return trinity.Move("fold")
        return self.rng.choice(list(STYLES.values()))(state.view(state.to_move), self.rng)

    def _play(self, state=None):
        state = state or trinity.start(4, self.version.rules, seed=self.rng.getrandbits(64))
        moves = []
        while state.to_move is not None:
            move = self._choose(state)
            moves.append((state.to_move, move, self.rng.randint(1, 2 * self.slowness)))
            state = state.apply(move)
        return Played(moves, state.history, state.outcome.winners, len(state.chips.live) == 1)

    def _all_of(self, deal):
        return Known(
            self.version.name,
            deal.seconds,
            deal.by_folds,
            deal.share_of(0),
            deal.share_of(3),
            deal.openings,
            deal.kinds("cards"),
            deal.kinds("betting"),
        )

    def _open(self, source):
        self.session = Session.open(
            self.log, "playtest", self.name, source=source, version=self.version
        )
        players = [self.session.add_player(name) for name in NAMES]
        questions = [*feedback.USUAL_QUESTIONS[:5], OWN_QUESTION]
        moods = {question: self.rng.choice(((1, 2, 2), (3, 4, 5))) for question in questions}
        disliked = self.rng.sample(feedback.actions_of(self.version.rules), 2)
        for player in players:
            answers = [(question, self.rng.choice(moods[question])) for question in questions]
            for question, rating in answers:
                self.ratings.setdefault(question.topic, []).append(rating)
            self.least_useful.append(self.rng.choice(disliked))
            vote = feedback.USUAL_QUESTIONS[6], self.least_useful[-1]
            feedback.respond(self.session, player, [*answers, vote])
        return players

    def _rate(self, deal):
        self.ratings.setdefault("deal", []).append(rating := self.rng.choice((1, 2, 2, 4)))
        feedback.rate_deal(self.log, self.session.id, "", deal, rating)

    def _on_screens(self, deals):
        players = self._open("screen")
        table = Table.open(self.session, self.version.rules, list(map(Player, players)))
        for number in range(1, deals + 1):
            table.start_deal(table.turn, seed=self.rng.getrandbits(64))
            deal = self._play(table.deal.state)
            for _, move, seconds in deal.moves:
                self.clock.wait(seconds)
                table.play(table.to_move, str(move), table.turn)
            self.known.append(self._all_of(deal))
            self._rate(table.deal_id(number))
        table.start_deal(table.turn)  # one that is never finished

    def _at_a_table(self, deals):
        players = self._open("table")
        self.recording = Recording.open(self.session, players)
        for _ in range(deals):
            mode = self.rng.choice(RECORDER_MODES) if self.way == "any mode" else self.way
            self.recording.start_deal(timing_only=mode == "timing only")
            self.known.append(getattr(self, "_" + mode.replace(" ", "_"))(self._play()))
            self._rate(self.recording.deal_id(self.recording.deal))
        self.recording.start_deal()
        self.recording.abandon()

    def _tap(self, seat, move):
        players = self.recording.deal.players
        target = None if move.target is None else players[move.target]
        self.recording.act(players[seat], move.kind, target, len(move.cards) or None, move.amount)

    def _end(self, deal):
        if self.recording.deal.is_open:
            self.recording.end(*(self.recording.deal.players[seat] for seat in deal.winners))

    def _every_move(self, deal):
        for seat, move, seconds in deal.moves:
            self.clock.wait(seconds)
            self._tap(seat, move)
        self._end(deal)
        return self._all_of(deal)

    def _skips_betting(self, deal):
        """Any folds are tapped, and then "Betting is over"."""
        for place, (seat, move, seconds) in enumerate(deal.moves):
            self.clock.wait(seconds)
            step, following = deal.steps[place], deal.steps[place + 1 : place + 2]
            if phase_of(move.kind) != "betting" or move.kind == "fold":
                self._tap(seat, move)
            follower = self.recording.deal.follower
            is_over = not following or following[0].round > step.round
            if is_over and (follower.round, follower.phase) == (step.round, "betting"):
                self.recording.advance()
        self._end(deal)
        known = self._all_of(deal)
        known.betting = []
        return known

    def _ends_early(self, deal):
        """Only the openings and the folds are tapped, and then "End the deal"."""
        for seat, move, seconds in deal.moves:
            self.clock.wait(seconds)
            if move.kind in ("open", "fold"):
                self._tap(seat, move)
        self._end(deal)
        known = self._all_of(deal)
        known.card_actions, known.betting = [], []
        return known

    def _timing_only(self, deal):
        self.clock.wait(deal.seconds)
        self._end(deal)
        return Known(self.version.name, deal.seconds, None, deal.share_of(0), deal.share_of(3))

    def _left_open(self, deal):
        """It is finished the next day, with its winners and its true length."""
        self.clock.wait(86_400)
        recorded = self.recording.deal
        self.recording.finish(recorded)
        winners = [recorded.players[seat] for seat in deal.winners]
        self.recording.judge(self.recording.deal, winners=winners, seconds=deal.seconds)
        return Known(self.version.name, deal.seconds, None, deal.share_of(0), deal.share_of(3))

    def _on_sheets(self, deals):
        if self.version.name not in Design(self.log).versions():
            Design(self.log).save(self.version)
        sheet, _, missing = self.way.partition(" without ")
        by_name, has_actions = self.way == "sheet of names", sheet in ("sheet", "actions")
        deal_rows, action_rows = [], []
        for number in range(1, deals + 1):
            while len((deal := self._play()).winners) > 1:
                pass
            chairs = [(number + seat) % 4 + 1 for seat in range(4)]
            who = [NAMES[chair - 1] for chair in chairs] if by_name else chairs
            cells = 4, who[0], who[deal.winners[0]], deal.seconds
            deal_rows.append((number, dict(zip(DEAL_COLUMNS, cells, strict=True))))
            for (seat, move, seconds), step in zip(deal.moves, deal.steps, strict=True):
                target = "" if move.target is None else who[move.target]
                cells = step.round, who[seat], target, len(move.cards) or "", seconds
                row = dict(zip(ACTION_COLUMNS, cells, strict=True)) | {"action": move.kind}
                action_rows.append((number, row))
            self.known.append(self._from_sheets(deal, sheet, missing, has_actions))
        sheets = [self._as_csv(deal_rows, missing if sheet == "deals" else "")]
        if has_actions:
            sheets.append(self._as_csv(action_rows, missing))
        take(self.log, *sheets)

    def _from_sheets(self, deal, sheet, missing, has_actions):
        known = self._all_of(deal)
        known.betting = []
        if not has_actions:
            known.by_folds, known.openings, known.card_actions = None, None, []
        if sheet == "deals" and missing == "seconds":
            known.seconds = None
        if sheet == "deals" and missing in ("players", "first", "winner"):
            known.first_seat_won = known.last_seat_won = None
        if sheet == "sheet of names":
            known.last_seat_won = None
        if sheet == "actions" and missing in ("seat", "cards"):
            known.openings = None
        return known

    def _as_csv(self, rows, missing):
        columns = [column for column in rows[0][1] if column != missing]
        lines = [["session", "version", "deal", *columns]]
        lines += [
            [self.name, self.version.name, number, *(row[column] for column in columns)]
            for number, row in rows
        ]
        return "\n".join(",".join(map(str, line)) for line in lines)


def mixed_evenings(log, clock, seed):
    """Two versions, each over three evenings that come in by different ways."""
    ways = Random(seed).sample(WAYS, 6)
    versions = [STANDARD, TWO_ROUNDS] * 3
    return [
        Evening(log, clock, 10 * seed + number, way, version, deals=5)
        for number, (way, version) in enumerate(zip(ways, versions, strict=True))
    ]
