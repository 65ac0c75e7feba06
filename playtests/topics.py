"""Which of the kit's topics a question asks about, if it plainly asks that and nothing else.

A keyword is not enough: "I did not enjoy waiting" and "your favourite moment" count as nothing.
"""

import re
from functools import lru_cache

from sessions.text import folded

_GAME = r"(?:(?:the|this|tonights|todays) (?:game|evening|night|session|playtest|experience)"
_GAME += r"|it|this|trinity(?: poker)?|tonight|today)"
_PLAYING = rf"(?: playing)?(?: (?:{_GAME}|myself|yourself))?"
_RULES = r"(?:the )?(?:rules|instructions)"
_ACTION = r"(?:card )?(?:action|move)"
_RATE = r"(?:how would you |how do you )?rate (?:the |your )?"
_WORDINGS = {
    "enjoyment": rf"(?:i enjoyed|(?:how much )?did you (?:enjoy|like)|i liked){_PLAYING}"
    rf"|(?:how (?:much )?(?:fun|enjoyable) (?:was|is)|how much fun did you have){_PLAYING}"
    rf"|{_GAME} (?:was|is) (?:fun|enjoyable)|i had fun{_PLAYING}"
    rf"|(?:{_RATE})?(?:enjoyment|fun)(?: rating| score| of {_GAME})?|enjoy(?:ed)?",
    "clarity": rf"{_RULES} (?:were |are )?(?:clear|easy to (?:understand|learn|follow))"
    rf"|(?:how clear (?:were|are)|i understood|how well did you understand) {_RULES}"
    rf"|(?:were|are) {_RULES} clear|how easy (?:were|are) {_RULES} to (?:understand|learn)"
    rf"|(?:{_RATE})?(?:rules? )?clarity(?: of {_RULES})?",
    "control": r"my (?:choices|decisions) mattered(?: more than luck)?|i felt in control|control"
    r"|(?:how much )?did your (?:choices|decisions) matter(?: more than luck)?",
    "pace": rf"{_GAME} moved at a good pace|the pac(?:e|ing) was (?:good|right)"
    rf"|(?:{_RATE}|how (?:good )?was the )?pac(?:e|ing)(?: of {_GAME})?",
    "again": rf"(?:i would |id |would you |how likely are you to |would )?(?:like to |want to )?"
    rf"play(?: {_GAME})? again",
    "favourite": rf"(?:(?:which|what) (?:was|is) )?(?:your )?favou?rite {_ACTION}"
    rf"|(?:which|what) {_ACTION} (?:(?:was|is) your favou?rite"
    r"|did you like (?:the )?(?:best|most))",
    "least useful": rf"(?:(?:which|what) (?:was|is) )?(?:the )?least useful(?: {_ACTION})?"
    rf"|(?:which|what) {_ACTION} (?:was|is|did you find) (?:the )?least useful",
    "best": rf"(?:what was )?(?:the |your )?(?:best|favou?rite) moment(?: of {_GAME})?",
    "confusing": r"(?:what (?:was|did you find)|was anything|anything) (?:confusing|unclear)"
    r"(?: or dull)?",
    "change": r"what(?: one thing)? (?:would you|should we) (?:change|improve)"
    rf"(?: about {_GAME})?|how (?:would you|could we) improve {_GAME}|(?:any )?suggestions",
}
KIND_OF = (
    dict.fromkeys(("enjoyment", "clarity", "control", "pace", "again"), "rating")
    | dict.fromkeys(("favourite", "least useful"), "action")
    | dict.fromkeys(("best", "confusing", "change"), "text")
)
"""The kit's topics, and how each is answered."""
_NOT_THE_QUESTION = re.compile(
    r"\([^)]*(?:\d|optional|required)[^)]*\)|\[\s*\d[^\]]*\]|\{[^}]*\}|^q?\d+[.):]? "
    r"|(?:on a scale )?(?:from |of )?\b\d+ ?(?:-|–|to) ?\d+\b|(?:out of |/)\d+"
    r"|\b(?:overall|please)\b"
)
_GRID_ROW = re.compile(r".*\b(?:agree|statements?|following)\b.*(?:\[(.+)\]| - (.+))")


@lru_cache(maxsize=1024)
def topic_of(wording: str) -> str | None:
    text = folded(wording[:400])
    if row := _GRID_ROW.fullmatch(text):
        text = row[1] or row[2]
    words = " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", _NOT_THE_QUESTION.sub(" ", text))))
    for topic, pattern in _WORDINGS.items():
        if re.fullmatch(rf"(?:{pattern})(?: tonight| today)?", words):
            return topic
    return None


@lru_cache(maxsize=4096)
def letters(text: str) -> str:
    """What is left of a wording without its case, spacing and punctuation."""
    return "".join(filter(str.isalnum, folded(text))) or text
