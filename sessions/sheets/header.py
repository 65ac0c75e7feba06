"""Which rows of a grid are its headings, and what each column is called."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import zip_longest

from sessions.sheets.cells import Row, cell_text, without_addresses, words_of
from sessions.sheets.columns import Column
from sessions.sheets.shapes import TEXT, Shape, shape_of

WITHIN = 30
"""The headings are among this many rows at the top."""
IsKnown = Callable[[str], object]
"""Whether the caller knows what a heading means."""


def header_rows(rows: list[Row], is_known: IsKnown, is_optional: bool = False) -> range:
    """The rows that hold the headings, from 0.

    They start at the row with the most known headings, or else at the first row of words that is
    about as wide as the table. They go on for as long as rows are subheadings.
    """
    top = [[cell_text(cell) for cell in row] for row in rows[: 2 * WITHIN]]
    widths = Counter(_width(row) for row in top if any(row))
    usual_width = max(widths, key=lambda width: (widths[width] * width, width), default=0)

    def merit(place: int) -> tuple[int, bool, bool]:
        """In order of weight: its known headings, being as wide as the table, having several."""
        known = len({cell for cell in top[place][:100] if cell and is_known(cell)})
        is_wide = _width(top[place]) >= 0.75 * usual_width
        return known if known > 1 else 0, is_wide, _width(top[place]) > 1

    wordy = [place for place, row in enumerate(top[:WITHIN]) if _is_wordy(row, is_known)]
    if is_optional:
        wordy = [place for place in wordy if _stands_out(top, place, is_known)]
    if not wordy:
        return range(0)
    first = max(wordy, key=merit)
    if first - 1 in wordy and _is_second_row(top[first - 1], top[first]):
        first -= 1
    end = first + 1
    while end < min(first + 3, len(top)) and _is_subheading(top, first, end):
        end += 1
    return range(first, end)


def _is_second_row(above: list[str], row: list[str]) -> bool:
    """Whether the row is the lower half of a grid of questions, or respells the row above."""
    is_under_a_grid = not row[0] and above[0] and _width(above) > 1
    return bool(is_under_a_grid) or _repeats(above, row)


def _width(row: list[str]) -> int:
    return sum(map(bool, row))


def _is_wordy(row: list[str], is_known: IsKnown) -> bool:
    shapes = [shape_of(cell) for cell in row if cell and not is_known(cell)]
    values = [shape for shape in shapes if shape not in (*TEXT, Shape.CODE)]
    return 2 * len(values) < _width(row) and Shape.ADDRESS not in values


def _below(top: list[list[str]], place: int) -> list[Column]:
    rows = [top[place], *filter(any, top[place + 1 :])]
    return [Column(head, [c or None for c in cells]) for head, *cells in zip_longest(*rows)]


def _stands_out(top: list[list[str]], place: int, is_known: IsKnown) -> bool:
    """Whether this row is unlike those under it, in a table that may have no headings at all."""
    columns = [column for column in _below(top, place) if column.heading]
    is_first = not any(_width(row) >= len(columns) for row in top[:place])
    if any(column.counts[column.heading] > 1 for column in columns):
        return False
    if any(is_known(column.heading) and column.heading not in column.counts for column in columns):
        return is_first or bool(is_known(columns[0].heading))
    if not is_first:
        return False
    return any(map(_is_words_over_values, columns)) or _is_word_over_names(columns[0])


def _is_words_over_values(column: Column) -> bool:
    return shape_of(column.heading) in TEXT and column.shape not in (*TEXT, Shape.EMPTY)


def _is_word_over_names(column: Column) -> bool:
    """Whether one word heads a column in which every cell has several."""
    is_one_word = " " not in column.heading
    return is_one_word and len(column.cells) > 3 and column.always(lambda text: " " in text)


def _repeats(above: list[str], row: list[str]) -> bool:
    """As when "StartDate" is above "Start Date"."""
    pairs = zip(above, row, strict=False)
    respelt = sum(a.lower() != b.lower() and words_of(a) == words_of(b) != "" for a, b in pairs)
    return respelt > 1 and _is_all_words(row)


def _is_all_words(row: list[str]) -> bool:
    return all(shape_of(cell) in (*TEXT, Shape.CODE) for cell in row if cell)


def _holds_import_ids(row: list[str]) -> bool:
    return any(cell.startswith('{"ImportId"') for cell in row)


def _is_subheading(top: list[list[str]], first: int, place: int) -> bool:
    """Whether a row under the headings holds more headings, and not data.

    It does if a form service's codes show so, if it heads the columns of a grid of questions, or
    if it has words, or nothing, where every other row has a time.
    """
    row, columns = top[place], _below(top, place)
    if any(map(_holds_import_ids, top[place : place + 2])) or _repeats(top[first], row):
        return True
    if _width(row) < 2 or place > first + 1:
        return False
    over_times = [column.heading for column in columns if column.shape is Shape.MOMENT]
    unheaded = [each for above, each in zip(top[first], columns, strict=False) if not above]
    heads_more_columns = any(each.heading and each.counts for each in unheaded)
    if heads_more_columns and not row[0] and not any(over_times):
        return bool(over_times) or _is_all_words(row)
    is_over_numbers = any(column.shape is Shape.NUMBER for column in columns)
    return _is_all_words(row) and (len(over_times) > 1 or bool(over_times and is_over_numbers))


def columns_under(header: list[Row]) -> list[Column]:
    """As yet without cells. Under a row of codes, the second row has the wordings."""
    rows = [[cell_text(cell) for cell in row] for row in header]
    import_ids = next(filter(_holds_import_ids, rows), [])
    worded = (row for row in rows if row is not import_ids)
    first, second = next(worded, []), next(worded, [])
    pairs = list(zip_longest(first, second, fillvalue=""))
    if import_ids or all(above and below for above, below in pairs):
        columns = [Column(below or above, [], code=above) for above, below in pairs]
    else:
        columns = [Column(heading, []) for heading in _joined(pairs)]
    for column, import_id in zip(columns, import_ids, strict=False):
        column.import_id = import_id
    _number_repeated_headings(columns)
    return columns


def _number_repeated_headings(columns: list[Column]) -> None:
    """Addresses are taken out first, which can make two headings alike."""
    seen: Counter[str] = Counter()
    for column in columns:
        heading = without_addresses(column.heading)
        seen[heading] += 1
        is_repeated = heading and seen[heading] > 1
        column.heading = f"{heading} ({seen[heading]})" if is_repeated else heading


def _joined(pairs: list[tuple[str, str]]) -> list[str]:
    """A question that spans several columns is told apart by what is under it."""
    headings, question = [], ""
    for above, below in pairs:
        question = above or question
        # SurveyMonkey puts "Response" under a question that is no grid.
        is_telling = re.search(r"\w", below) and not below.lower().endswith("response")
        headings.append(f"{question} [{below}]" if is_telling else above)
    return headings


def header_range(text: str) -> range:
    """
    >>> header_range("3"), header_range("1-2"), header_range("0")
    (range(2, 3), range(0, 2), range(0, 0))
    """
    found = re.fullmatch(r"(\d{1,4})(?: ?(?:-|–|to) ?(\d{1,4}))?", text.strip())
    if not found or not 0 <= int(found[2] or found[1]) - int(found[1]) <= 2:
        raise ValueError(f"Give the headings’ row, such as 3, or rows, such as 1-2; not “{text}”.")
    return range(max(int(found[1]) - 1, 0), int(found[2] or found[1]))
