"""Find the columns of survival time and status, and understand their cells."""

import re
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np
import pandas as pd

from parity.cohorts.descriptions import FileDescription
from parity.cohorts.records import Records
from parity.readers.cells import as_text, doubtful_point, plain, to_numbers
from python_impl.inputs.tables import InputError

# Names are without case and punctuation. Xena's GDC tables add where in the GDC each came from.
_GDC = "(demographic|diagnoses)?"
_DEATH = re.compile(f"{_GDC}(daystodeath|deathdaysto){_GDC}")
_FOLLOW_UP = re.compile(f"{_GDC}(daystolastfollowup|lastcontactdaysto){_GDC}")
VITAL_STATUS = re.compile(f"{_GDC}vitalstatus{_GDC}")
UNIT = "(in)?(days?|weeks?|months?|years?)"
TIME_HEADING = re.compile(
    f"(os|(overall)?surv(ival)?|followup|fu)?(time({UNIT})?|{UNIT})|(overall)?survival|followup"
)
_EVENT = re.compile(
    "(os|(overall)?surv(ival)?|vital|fu)?(status|stat|event)|os|dead|death|died|deceased"
    "|censor(ed|ing)?"
)
# Under such a heading, 1 and "yes" may mean either.
_INVERTED = re.compile(".*(cens|alive|living|survived).*")

_DEAD = {"dead", "deceased", "died", "death", "event", "dead with tumor", "dead tumor free"}
_ALIVE = {"alive", "living", "censored", "censor", "no event"}
_YES, _NO = {"1", "true", "t", "yes", "y"}, {"0", "false", "f", "no", "n"}


@dataclass(frozen=True)
class Endpoint:
    time: list[str]
    event: str
    by_status: bool = False
    """`time` is a column for the dead and one for the living, not a list to try in turn."""


def find_endpoint(records: Records, entry: FileDescription) -> Endpoint | None:
    """The columns that were named, completed by those that leave no doubt. None if none exist."""
    if entry.event in entry.time:
        raise InputError(f"Column '{entry.event}' cannot be both the time and the status")
    if entry.time and entry.event:
        return Endpoint(entry.time, entry.event)
    for given in filter(None, [*entry.time, entry.event]):
        records.column(given)  # A misspelt name is the first thing to mend.
    pairs = [
        pair
        for pair in _known_pairs(records, entry)
        if _same(entry.time, pair.time)
        and _same([entry.event] if entry.event else [], [pair.event])
    ]
    if pairs:
        return pairs[0]
    times = entry.time or records.named(TIME_HEADING)
    events = [entry.event] if entry.event else records.named(_EVENT)
    is_overall = all(TIME_HEADING.fullmatch(plain(name)) for name in times) and all(
        _EVENT.fullmatch(plain(name)) for name in events
    )
    if len(times) == len(events) == 1 and is_overall:
        return Endpoint(times, events[0])
    if not (entry.time or entry.event or (times and events)):
        return None
    raise InputError(
        f"{records.source} leaves open which columns hold the outcome: the time could be in "
        f"{times}, and the status in {events}. {how_to_name(entry)}"
    )


def how_to_name(entry: FileDescription) -> str:
    return f"Name both, with {entry.option('time', 'COLUMN')} {entry.option('event', 'COLUMN')}"


def _same(given: list[str], names: list[str]) -> bool:
    return not given or list(map(plain, given)) == list(map(plain, names))


def _known_pairs(records: Records, entry: FileDescription) -> list[Endpoint]:
    """As Xena, cBioPortal and TCGA name them. Only overall survival is taken unasked."""
    stem = re.sub(f"(time|status|event|{UNIT})$", "", plain([*entry.time, entry.event or "os"][0]))
    times = records.named(re.compile(f"{re.escape(stem)}(time|{UNIT})")) if stem else []
    events = records.named(re.compile(f"{re.escape(stem)}(status|event)?"))
    pairs = [Endpoint([time], event) for time in times for event in events]
    if len(pairs) > 1 and not (entry.time or entry.event):
        return []
    parts = [records.named(heading) for heading in (_DEATH, _FOLLOW_UP, VITAL_STATUS)]
    if all(len(names) == 1 for names in parts):
        (death,), (follow_up,), (status,) = parts
        pairs.append(Endpoint([death, follow_up], status, by_status=True))
    return pairs


def read_events(records: Records, column: str, entry: FileDescription) -> pd.Series:
    """1 for an event, 0 for none, and NaN where the status is not known."""
    meanings = _meanings(records, column, entry)
    cells = records.column(column)
    codes = cells.map(_code)
    is_unknown = (cells == "") | (codes.isin(["unknown"]) & ~codes.isin(meanings))
    records.refuse(
        ~(codes.isin(meanings) | is_unknown),
        cells,
        f"a code in column '{column}' that is neither dead nor alive (give their spellings with "
        f"{entry.option('dead', 'CODE')} {entry.option('alive', 'CODE')})",
    )
    return codes.map(meanings).astype(float)


def _meanings(records: Records, column: str, entry: FileDescription) -> dict[str, float]:
    # The whole file decides, since a part of R's 1 and 2 could be all 1.
    codes = set(map(_code, records.spellings(column)))
    dead, alive = _DEAD, _ALIVE
    if not _INVERTED.fullmatch(plain(column)):
        # In '1:LIVING' the word outweighs the number.
        words = {code: code[2:].strip() for code in codes if code.startswith(("0:", "1:"))}
        died = {
            code
            for code, word in words.items()
            if word in _DEAD or (code[0] == "1" and word not in _ALIVE)
        }
        dead, alive = dead | _YES | died, alive | _NO | (words.keys() - died)
        if "2" in codes and "0" not in codes and not (entry.dead or entry.alive):
            dead, alive = _DEAD | {"2"}, _ALIVE | {"1"}
            records.omissions.found.append(f"'{column}' is in R's coding: 2 is dead and 1 alive")
    given_dead, given_alive = set(map(_code, entry.dead)), set(map(_code, entry.alive))
    return dict.fromkeys(given_dead or dead - given_alive, 1.0) | dict.fromkeys(
        given_alive or alive - given_dead, 0.0
    )


def _code(cell: str) -> str:
    # pandas writes 1 as 1.0 in a column that has gaps.
    return as_text(float(cell)) if re.fullmatch(r"\d+\.\d+([eE][-+]?\d+)?", cell) else loosely(cell)


def loosely(text: str) -> str:
    return normalize("NFKC", text).casefold().rstrip(".")


def read_times(records: Records, endpoint: Endpoint, events: pd.Series) -> pd.Series:
    """NaN where the time is not known."""
    cells, *others = map(records.column, endpoint.time)
    for other in others:
        cells = cells.where(events == 1 if endpoint.by_status else cells != "", other)
    times, is_other = to_numbers(cells)
    records.refuse(is_other | np.isinf(times), cells, "a time that is not a plain number")
    records.refuse(
        cells == doubtful_point(cells),
        cells,
        "a time whose point may mark thousands (remove such marks, or give every time decimals)",
    )
    return pd.Series(times, cells.index)
