"""The answers in two parts, with their texts as categories, which are far quicker to count."""

from collections.abc import Callable
from functools import cached_property

import pandas as pd


class CodedAnswers:
    """The ratings of single deals are the most records, and a first look only counts them."""

    def __init__(self, responses: pd.DataFrame, read_ratings: Callable[[], pd.DataFrame]) -> None:
        self.responses, self._read_ratings = responses, read_ratings

    @classmethod
    def of(cls, answers: pd.DataFrame) -> "CodedAnswers":
        texts = answers.select_dtypes(["str", "object"]).columns
        coded, of_deals = answers.astype(dict.fromkeys(texts, "category")), answers["deal"].notna()
        return cls(coded[~of_deals], lambda: coded[of_deals])

    @cached_property
    def ratings(self) -> pd.DataFrame:
        return self._read_ratings()

    @cached_property
    def rating_counts(self) -> "pd.Series[int]":
        return self.ratings["rating"].value_counts()

    @cached_property
    def rated(self) -> pd.DataFrame:
        """Ratings of both nights and deals, with only the columns that measures use."""
        columns = ["session", "player", "deal", "topic", "question", "rating"]
        of_nights = self.responses.loc[self.responses["kind"] == "rating", columns]
        return pd.concat([as_text(of_nights), as_text(self.ratings[columns])])

    def within(self, sessions: "pd.Series[str]", deals: "pd.Series[str]") -> "CodedAnswers":
        def ratings() -> pd.DataFrame:
            every = self.ratings
            return every[every["session"].isin(sessions) & every["deal"].isin(deals.astype("str"))]

        return CodedAnswers(self.responses[self.responses["session"].isin(sessions)], ratings)

    def __call__(self) -> pd.DataFrame:
        """The plain frame of all answers."""
        return pd.concat([as_text(self.responses), as_text(self.ratings)])


def as_text(coded: pd.DataFrame) -> pd.DataFrame:
    return coded.astype(dict.fromkeys(coded.select_dtypes("category").columns, "str"))
