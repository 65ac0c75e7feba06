"""The line of versions: what each changed, what it was meant to do, and whether it did."""

from collections.abc import Hashable, Iterator, Sequence
from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

import pandas as pd

from engine.trinity import Rules
from engine.words import counted, listed
from playtests.design import Design, by_rules
from playtests.frames.frames import Frames
from playtests.journal import BOUNDS, Entry, Journal, Prediction
from playtests.measures import verdicts
from playtests.measures.comparing import answer_to_comparison, compare
from playtests.measures.figures import LENGTH, Figures, Measure, figure_names, name_of
from playtests.measures.verdicts import Verdict, under
from playtests.simulation.trials import Trial
from sessions.versions import Version, as_json, each_change
from widgets.core.confirm import Confirm
from widgets.core.formats import link
from widgets.core.panel import Form
from widgets.core.visitor import Visitor
from widgets.dashboards.bounds import bound_in, in_words
from widgets.dashboards.job import Job
from widgets.dashboards.loading import frames_in
from widgets.dashboards.piece import Data, Piece
from widgets.games.narration import new_actions

CLAIMS = {
    "lower": "lower than under its parent",
    "higher": "higher than under its parent",
    "under": "under …",
    "over": "over …",
}


class Page(NamedTuple):
    """One version's part of the journal."""

    version: Version
    entry: Entry
    parent: Version | None
    deals: int
    predicted: str
    is_late: bool
    verdict: Verdict
    power: str
    """How small a change one alternating playtest could find."""

    @property
    def can_alternate(self) -> bool:
        """Whether alternating it with its parent could test the prediction."""
        prediction = self.entry.prediction
        return not (prediction and prediction.measure in verdicts.OF_WHOLE_PLAYTESTS)

    @property
    def _base(self) -> Rules:
        return self.parent.rules if self.parent else Rules()

    @property
    def changes(self) -> list[str]:
        return each_change(self.version.rules, self._base)

    @property
    def new_actions(self) -> list[str]:
        return new_actions(self.version.rules, self._base)


def _is_of_a_change(prediction: Prediction | None) -> bool:
    """Whether it is the change from the parent that matters, as it does unless there is a bound."""
    return prediction is None or prediction.claim not in BOUNDS


def _rules_played(frames: Frames) -> set[str]:
    return set(frames.finished["rules"].unique())


class JournalPiece(Piece):
    template = "dashboards/journal.html"
    claims = CLAIMS

    def __init__(self, visitor: Visitor, data: Data, own: Sequence[Measure]) -> None:
        self.own = own
        self.design, self.journal = Design(visitor.log), Journal(visitor.log)
        self.confirm = Confirm()
        self.job, self.running = Job(visitor.log), ""
        """The name of the version that the job was last given."""
        self.editing = visitor.query.get("edit", "")
        self._written: Hashable = None
        super().__init__(visitor, data, "journal")

    def inputs_have_changed(self) -> bool:
        was, self._written = self._written, (self.design.refresh(), self.journal.refresh())
        return was != self._written or super().inputs_have_changed()

    def refresh(self) -> Hashable:
        return super().refresh(), self.job.state

    def update(self) -> None:
        """Verdicts come from people alone."""
        is_made_up = self.frames.is_simulation or self.frames.is_example
        self._people = frames_in(self.log, None) if is_made_up else self.unpooled
        unfiltered = self._people if is_made_up else self.all_play
        self._filtered_out = _rules_played(unfiltered) - _rules_played(self._people)
        self.versions = self.design.versions()
        self._by_rules = by_rules(self.versions.values())
        self.pages = [self._page(version) for version in self._descendants(None)]

    def _parent(self, version: Version) -> Version | None:
        """Its parent, by the name that the parent has now."""
        parent = self.journal[version.rules].parent
        return parent and self._by_rules.get(parent.rules, parent)

    def _descendants(self, parent: Rules | None) -> Iterator[Version]:
        """Each version is followed by those that come from it. Deleted ones are passed over."""
        for version in self._by_rules.values():
            ancestors = self.journal.ancestors(version.rules)
            nearest = next((each for each in ancestors if each in self._by_rules), None)
            if nearest == parent:
                yield version
                yield from self._descendants(version.rules)

    def _page(self, version: Version) -> Page:
        entry, parent = self.journal[version.rules], self._parent(version)
        prediction, played = entry.prediction, under(self._people, version.rules)
        unit, power = "number", ""
        try:
            if prediction:
                unit = self._unit(prediction.measure)
            verdict = self._verdict(version, parent, prediction, played)
            is_settled = verdict.outcome in (verdicts.HELD, verdicts.FAILED)
            if parent and _is_of_a_change(prediction) and not is_settled:
                measure = prediction.measure if prediction else LENGTH
                power = verdicts.what_a_playtest_can_show(measure, self._people, self.own)
        except Exception as error:  # a measure of one's own may raise anything
            verdict = Verdict(verdicts.OPEN, f"This could not be worked out: {error}")
        return Page(
            version=version,
            entry=entry,
            parent=parent,
            deals=len(played.finished),
            predicted=in_words(prediction, unit, parent) if prediction else "",
            is_late=bool(prediction and verdicts.is_late(prediction, played)),
            verdict=verdict,
            power=power,
        )

    def _verdict(
        self,
        version: Version,
        parent: Version | None,
        prediction: Prediction | None,
        played: Frames,
    ) -> Verdict:
        needed = [version]
        if parent and prediction and _is_of_a_change(prediction):
            needed.append(parent)
        if hidden := [each.name for each in needed if as_json(each.rules) in self._filtered_out]:
            found = f"The filters leave out every deal of {listed(hidden)}."
            return Verdict(verdicts.OPEN if prediction else "", found)
        parents = under(self._people, parent.rules) if parent else None
        if prediction:
            return verdicts.judge(prediction, played, parents, self.own)
        return Verdict("", self._without_a_prediction(played, parents))

    def _without_a_prediction(self, played: Frames, parents: Frames | None) -> str:
        if played.finished.empty:
            return "Nobody has played it yet."
        playtests = counted(played.finished["session"].nunique(), "playtest")
        text = f"{counted(len(played.finished), 'deal')} in {playtests}."
        if parents is None or parents.finished.empty:
            return text
        table = compare(parents, played, *self.own)
        return f"{text} Beside its parent: {answer_to_comparison(table).text}"

    def _unit(self, measure: str) -> str:
        return str(Figures(self._people, self.own).called(measure).unit)

    @property
    def value(self) -> pd.DataFrame:
        rows = [
            {
                "version": page.version.name,
                "parent": page.parent and page.parent.name,
                "prediction": page.predicted or None,
                "late": page.is_late,
                "deals": page.deals,
                "verdict": page.verdict.outcome or None,
                "more_deals": page.verdict.more_deals,
                "found": page.verdict.found,
            }
            for page in self.pages
        ]
        return pd.DataFrame(rows)

    @property
    def caption(self) -> str:
        return counted(len(self.pages), "version")

    def day_of(self, moment: float) -> date:
        return date.fromtimestamp(moment)

    def link_to(self, notebook: str, **query: str) -> str:
        return link(notebook, f"?{urlencode(query)}")

    def measures(self, page: Page) -> dict[str, str]:
        actions = [action.name for action in page.version.rules.actions]
        names = [*map(name_of, self.own), *figure_names(actions)]
        kept = [page.entry.prediction.measure] if page.entry.prediction else []
        return {"": "Nothing yet"} | {name: name for name in (*names, *kept)}

    def possible_parents(self, page: Page) -> dict[str, str]:
        return {"": "No other version"} | {
            name: name
            for name, each in self._with_parent(page).items()
            if self.journal.could_come_from(page.version.rules, each)
        }

    def _with_parent(self, page: Page) -> dict[str, Version]:
        """A parent stays one after it is deleted."""
        return self.versions | ({page.parent.name: page.parent} if page.parent else {})

    def typed_bound(self, page: Page) -> str:
        prediction = page.entry.prediction
        if prediction is None or prediction.claim not in BOUNDS:
            return ""
        return page.predicted.rpartition(f" {prediction.claim} ")[2]

    def edit(self, name: str) -> None:
        self.editing = name

    def _page_called(self, name: str) -> Page:
        self.refresh()
        for page in self.pages:
            if page.version.name == name:
                return page
        raise ValueError(f"{name} has been renamed or deleted.")

    def save(self, name: str, form: Form) -> None:
        page = self._page_called(name)
        rules, parent = page.version.rules, self._with_parent(page).get(form.text("parent"))
        deals = len(under(frames_in(self.log, None), rules).finished)
        prediction = None
        if measure := form.text("measure"):
            prediction = Prediction(measure, form.choice("claim", CLAIMS), deals_by_then=deals)
            if prediction.claim in BOUNDS:
                bound = bound_in(form.text("bound"), self._unit(measure))
                prediction = prediction._replace(bound=bound)
            elif parent is None:
                raise ValueError("Choose the version that it comes from, or predict a bound.")
        with self.log.transaction():
            if (parent and parent.rules) != (page.parent and page.parent.rules):
                self.journal.set_parent(rules, parent)
                if prediction and prediction.claim not in BOUNDS:
                    self.journal.predict(rules, None)  # against another parent, it is a new one
            self.journal.predict(rules, prediction)
            self.journal.set_preface(rules, form.text("preface"))
        self.editing = ""

    def add_note(self, name: str, _count: int, form: Form) -> None:
        self.journal.add_note(self._page_called(name).version.rules, form.text("note"))

    def delete_note(self, name: str, note: str) -> None:
        self.journal.strike_note(self._page_called(name).version.rules, note)

    def trial(self, page: Page) -> Trial:
        if page.parent is None:
            raise ValueError("Choose the version that it comes from first.")
        prediction, deals = page.entry.prediction, self._people.finished
        return Trial.of_prediction(page.parent, page.version, prediction, deals)

    def try_on_bots(self, name: str) -> None:
        trial = self.trial(self._page_called(name))
        self.job.start(lambda log, runner: trial.run(log, runner, self.own))
        self.running = name
