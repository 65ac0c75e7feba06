"""Claims without names, for a statistics lesson."""

from playtests.bluffing.frames import LiarsFrames
from playtests.exchange.spreadsheet import to_csv
from playtests.exchange.tidy import plain_rows


def claims_csv(frames: LiarsFrames) -> bytes:
    """Yes and no are 1 and 0, so that a spreadsheet can average them."""
    claims = frames.anonymous_claims().round({"chance": 6})
    claims = claims.astype(dict.fromkeys(claims.select_dtypes(bool).columns, int))
    return to_csv(list(claims.columns), plain_rows(claims))
