"""The phrases that players write in a record, as patterns.

In each, `value` is the cards or the score, `who` and `other` are players, and `mark` is a seat.
"""

import re
from collections.abc import Iterator
from functools import cache

# Words that tell of the game, so that no name or title is taken to hold one.
GAME_WORDS = (
    r"deal(?:t|er|ing)?|pone|ke(?:pt|eps?)|h[eo]lds?|thr[eo]w[ns]?|toss\w*|discard\w*|cuts?|laid"
    r"|start(?:s|ed|er)|turn(?:ed|up)?|flip\w*|heels|nobs|le(?:d|ads?|ading)|ahead|behind|trail\w*"
    r"|needs?|w[io]n|wins|winner|los[te]|loses|beats?|skunk\w*|target|scores?|result|pegg\w+"
    r"|sequence|order|(?:up|down) by|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|lowball"
    r"|once a?round|half|short game|five.card|(?:three|four).hand\w*|vs?|versus|against"
)
NUMBERED = "table|board|week|night|round|match|game|division|league|session|leg|set|season|no"
NOT_IN_A_NAME = (
    rf"(?:{GAME_WORDS}|{NUMBERED}|(?:mon|tues|wednes|thurs|fri|satur|sun)day|deals|hands?|cards?"
    r"|crib|box|play(?:s|ed)?|shows?|counts?|final|and|to|is|was|has|had|with|the|of|on|at|in|for"
    r"|first|last|next|then|two|three|four|five|six|some|few|more|all|both|who|we|our|best|good"
    r"|bad|close|hard|tough|tricky|interesting|practice|sample|tonight|today)\b"
)
WORD_OF_A_NAME = rf"(?!(?i:{NOT_IN_A_NAME}))[^\W\d_]+(?:['-](?![sS]\b)[^\W\d_]+)*"
_NAME = rf"{WORD_OF_A_NAME}(?: {WORD_OF_A_NAME}){{0,2}}?"
_WHO, _OTHER = f"(?P<who>{_NAME})", f"(?P<other>{_NAME})"
_SEAT = r"\*|\((?:dealer|deals|crib|pone)\)"
_MARK = f"(?: ?(?P<mark>{_SEAT}))?"
_OWNER = f"(?:{_WHO}(?:'s?)?{_MARK}[-:, ]+)??"
_WHOSE = rf"{_WHO}(?:'s?| ha[sd]|(?<=\bmy)|(?<=\bhis)|(?<=\bher)|(?<=\btheir))(?: the| first)?"

WEEKDAY = r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b"
MONTH = (
    r"(?:(?:jan|febr?)(?:uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|(?:sept?|nov|dec)(?:ember)?|oct(?:ober)?)\b\.?"
)
TIME = r"(?:\b|(?<=\d)t)\d\d?(?:(?:[.:]\d\d)? ?[ap]\.?m\b|:\d\d(?::[\d.]+)?(?:z|[-+][\d:]+)?)"

_CARD = "(?:10|[2-9atjqkx?])[cdhs♣♦♥♠]?"
_FOUR_CARDS = f"(?:{_CARD}[-, ]*){{4}}"
_KEPT = "kept|keeps?|held|holds?|had|hand|cards|(?:was )?dealt"
_CRIB = "(?:crib|box)"
_THREW = f"threw(?: away)?|throw[ns]?|toss(?:ed|es)?|discard(?:ed|s)?|to (?:the )?{_CRIB}"
_CUT = "(?:cut|starter|turn(?:ed)?(?:[- ]?up)?|flip)(?: card)?|(?:start|up)[- ]?card"
_PLAY = "play(?:ed)?|pegging"
_SHOW = "show|counts?"
_DEALS = "deal(?:s|t|ing|er)?(?: first)?|(?:to|is|was) (?:the )?deal(?:er|ing)?"

# Cards run to the end of the line, or to whatever starts another phrase.
_NEXT = (
    rf"(?<!to )(?<!the )(?<!my )(?:{_CUT}|{_THREW}|{_KEPT}|{_PLAY}|{_CRIB}|{_SHOW})\b"
    rf"|{_NAME}(?:(?:'s?)? (?:{_CRIB}|deals|{_THREW}|{_KEPT})\b|\*?:)"
)
_REST = rf"(?P<value>.*?)(?=$|(?:[-,;.|/(+ ]|\band ){{1,5}}(?!{_CARD}\b)(?:{_NEXT}))"
_GIVEN = rf"(?: ?: ?|(?: is| was)?(?: the)?[-= ]+(?=\(?(?:{_CARD})+(?![a-z])|\d))"
_NAMED = rf"(?!{_FOUR_CARDS}|{_CARD}[-, ]+{_CARD}\b|[ajqk]{{2}}\b){_WHO}(?= ?(?:$|[,;.)]))"
_STOP = r"(?= ?(?:$|[-,;:.()\]])| \*?\d)"
_END = r"(?= ?(?:$|[,;|()\]!]|[.:](?!\d)|- )| [^\W\d])"

_TARGET = rf"(?P<value>\d+)(?: points| holes)?{_END}"
_VARIANT = "(?P<value>(?:five|5|six|6)[- ]?card|low[- ]?ball)"
_POINTS = r"\*?\d{1,3}\*?"
_SCORE = rf"(?:\* )?{_POINTS}(?: \*)? ?(?:-|to) ?{_POINTS}(?: \*)?"
_STARRED = r"(?=[-\d:,/ ]*\*)\*? ?\d{1,3} ?\*? ?[:,/ ] ?\*?\d{1,3} ?\*?"
_TWO_CARDS = "^(?:10|[2-9]) ?- ?(?:10|[2-9])$"  # alone on a line, 7-9 may be cards or a score
_RESULT = "(?P<final>result|final(?: score)?)"
_SCORE_IS = f"(?:(?:{_RESULT}|scores?)[-:= ]+)?"
_BY = f"[-,: ]+(?:by )?(?P<value>{_SCORE})"
_EACH_SCORE = (
    rf"{_WHO}{_MARK}[:= ]+\(?(?P<value>{_POINTS})\)?(?:[-,;/ ]|and |vs?\.? )+"
    rf"{_OTHER}(?: ?(?P<other_mark>{_SEAT}))?[:= ]+\(?(?P<theirs>{_POINTS})\)?"
)

# The first that fits is taken.
_PHRASES = (
    # Deal 111*-102; Deal 3; Next deal; Round 3
    ("deal", rf"deal[: ]+(?={_SCORE}{_END})"),
    ("keep", rf"hand (?=(?:{_CARD}[-, ]+){{3}}{_CARD}(?![-\d]*\*)){_REST}"),
    ("deal", r"(?:deal ?:?|hand) ?(?:#|no\.?)? ?(?P<value>\d+)(?![\d*])"),
    ("deal", "(?:(?:next|new) (?:deal|hand)|deal) ?:?$"),
    ("round", r"round ?#?(?P<value>\d+)(?![\d*])"),
    # Variant: five-card; Lowball
    ("variant", rf"(?:(?:variant|rules|game)[-:= ]+)?{_VARIANT}(?: crib(?:bage)?)?{_END}"),
    # Game to 61; Target 61; 61 up; Game 2
    ("target", rf"(?:(?:(?:short )?game|play(?:ed|ing)?|first) )?to {_TARGET}"),
    ("target", rf"(?:target(?: score)?[-:= ]+|game: ?(?=61|121)){_TARGET}"),
    ("target", rf"(?P<value>61|121)(?: up|[- ](?:point|hole)s?(?: game)?){_END}"),
    ("target", "(?:target|to) ?: ?(?P<value>.*)"),
    ("game", r"game(?: ?#?(?P<value>\d+)(?: of \d+)?(?!-\d)\b| ?(?=$|[-:.]))"),
    # Dealer: North; Crib: North
    ("dealer", f"(?:dealer(?: is|:| -| =)?|(?:first )?(?:deal|{_CRIB}):) {_NAMED}"),
    ("pone", f"pone(?: is|:| -| =)? {_NAMED}"),
    # North 88, South 85; North 88-85 South; North leads 88 to 85; Won 121-99; 88*-85
    ("score", f"{_SCORE_IS}{_EACH_SCORE}{_END}"),
    ("score", f"{_SCORE_IS}{_WHO} (?P<value>{_SCORE}) {_OTHER}(?=$|[,;.)])"),
    ("leads", f"{_SCORE_IS}{_WHO} (?:leads?|led|(?:is |was )?(?:ahead|leading|up)){_BY}{_END}"),
    ("trails", f"{_SCORE_IS}{_WHO} (?:trails?|(?:is |was )?(?:behind|trailing|down)){_BY}{_END}"),
    ("won", f"{_SCORE_IS}(?:{_WHO} )?(?:won|wins?|beats? {_OTHER})(?:{_BY})?{_END}"),
    ("won", f"winner[-: ]+{_WHO}(?![ a-z]*[a-z])(?:{_BY})?{_END}"),
    ("lost", f"{_SCORE_IS}(?:{_WHO} )?(?:lost|loses?)(?:{_BY})?{_END}"),
    ("score", f"{_SCORE_IS}(?!{_TWO_CARDS})(?P<value>{_SCORE}|{_STARRED}){_END}"),
    ("score", rf"(?:{_RESULT}|score)(?: ?: ?| (?=\*?\d))(?!\d+ games)(?P<value>.*)"),
    # 3) 111*-102
    ("deal", r"^(?P<value>\d{1,3}) ?(?:[.)]|:(?!\d))(?= ?\*?\d+\D+\d+\W*(?:$|[a-z])| [a-z]|$)"),
    # Cut: 7; Play 8 J 6; North threw 7 9; Kept: A 5 J K
    ("cut", f"(?:the )?(?:{_CUT}){_GIVEN}{_REST}"),
    ("play", rf"(?:the )?(?:{_PLAY}){_GIVEN}(?!\d+\w* {MONTH}|\d+/\d+/\d\d)(?P<value>.*)"),
    ("crib", f"(?:the )?{_CRIB}{_GIVEN}{_REST}"),
    ("show", f"(?:the )?(?:{_SHOW}){_GIVEN}(?P<value>.*)"),
    ("throw", f"{_OWNER}(?:{_THREW}){_GIVEN}{_REST}(?: to (?:the )?{_CRIB})?"),
    ("keep", f"{_OWNER}(?:{_KEPT}){_GIVEN}{_REST}"),
    # North deals; North's crib: 7 9 10 Q; North's crib
    ("dealer", f"{_WHO}(?:'s?)? (?:{_DEALS})(?: at)?{_STOP}"),
    ("dealer", f"{_WHOSE} (?={_CRIB}{_GIVEN}{_FOUR_CARDS}$)"),
    ("dealer", f"{_WHOSE} {_CRIB}{_STOP}"),
    ("pone", f"{_WHO} (?:is|was) pone{_END}"),
    # North A 5 J K; any label at all, if it has cards after its colon
    ("keep", rf"(?P<star>\*)?{_WHO}{_MARK}[-=,; ]+(?={_FOUR_CARDS}){_REST}"),
    ("label", rf"(?P<star>\*)? ?(?P<who>[^:,;*]{{1,60}}?){_MARK} ?: ?{_REST}"),
)
LIKE_CARDS = (
    rf"(?:{_CARD}[-, ]*){{3,}}.{{0,4}}(?:[(\[/].*)?|\?|\w+ of (?:club|diamond|heart|spade).*"
)
ONLY_CARDS = rf"(?:{_CARD}|[-, ()])+"
MORE_PLAY = (
    rf"(?!\d+\.$|{_TWO_CARDS})"
    rf"(?:(?:pone:|dealer:)?(?:{_CARD}(?!\d)|go)|[(\[][^()\[\]]*[)\]]|[-,;./ ])+"
)


def phrases_at(text: str, place: int) -> Iterator[tuple[str, re.Match[str]]]:
    """Each kind of phrase that could start here. Patterns are compiled only as they are needed."""
    for kind, pattern in _PHRASES:
        if found := _compiled(pattern).match(text, place):
            yield kind, found


def fits(pattern: str, text: str) -> bool:
    return bool(_compiled(pattern).fullmatch(text))


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)
