"""An effect in one line, as people type it: "Segen: +2 Würfel Gew, 3 Runden"."""

import re
from typing import Any

from msgspec import json
from pydantic import TypeAdapter, ValidationError

from .....rules import Refusal
from .....rules.names import fold, nearly, plain
from .....rules.schema import Unfit
from ..character.changes import OF_ROLLS
from ..notation import SPELLINGS, attribute_named
from ..time.clock import DAY, HOUR, MINUTE, WEEK
from .model import MOST_CHANGES, Effect

Json = dict[str, Any]


def _meanings(**spellings: str) -> dict[str, str]:
    return {fold(word): meaning for meaning, words in spellings.items() for word in words.split(", ")}


_SUBJECTS = _meanings(
    dice="Würfel, Würfeln, W, W12, dice, die, d, d12",
    target="Schwierigkeit, Probe, Proben, target, check, checks",
    damage="Schaden, Waffenschaden, damage",
    physical="Schutz, Rüstung, Rüstungsschutz, Schutz physisch, physischer Schutz, physisch, physical, armour, armor",
    thermal="Schutz thermal, thermaler Schutz, thermal, thermal armour, thermal armor",
    initiative="Initiative, Ini",
    action_points="Aktionspunkt, Aktionspunkte, AP, action point, action points",
    capacity="Kapazität, toxische Kapazität, capacity, toxic capacity",
    attacks_against="gegnerische Angriffe, Angriffe dagegen, incoming attacks",
    melee_against="gegnerische Nahkampfangriffe, gegnerischer Nahkampf, incoming melee attacks",
    ranged_against="gegnerische Fernangriffe, gegnerischer Fernkampf, incoming ranged attacks",
)
_ROLLS = _meanings(
    attack="Angriff, Angriffe, Angriffen, attack, attacks",
    defense="Abwehr, Verteidigung, defence, defense",
    spell="Zauber, Zaubern, spell, spells",
    check="Probe, Proben, check, checks",
)
_TICKS = _meanings(damage="Schaden, damage", loss="Verlust, loss", heal="Heilung, heal, healing")
_TYPES = _meanings(
    physical="physisch, physischer, physical", thermal="thermal, thermaler", toxic="toxisch, toxischer, toxic"
)
_UNITS = _meanings(
    round="Runde, Runden, Rd, KR, round, rounds",
    second="Sekunde, Sekunden, Sek, s, second, seconds",
    minute="Minute, Minuten, Min, minute, minutes",
    hour="Stunde, Stunden, Std, h, hour, hours",
    day="Tag, Tage, Tagen, day, days",
    week="Woche, Wochen, week, weeks",
)
_SECONDS = {"second": 1, "minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK}
_FILLERS = {fold(word) for word in ("auf", "bei", "beim", "für", "mit", "alle", "allen", "on", "to", "for", "all")}
_ATTRIBUTE_NAMES = [names[0] for names in SPELLINGS.values()]

_CLAUSES = re.compile(r";|(?<!\d),|,(?!\d)| (?:und|and) (?=[+-]? ?\d)", re.IGNORECASE)
_DURATION = re.compile(r"(?:^|(?<=\s))(?:für |for )?(\d{1,9}(?:[.,]\d{1,3})?) ?([^\W\d]+)\.?(?: lang)?$", re.IGNORECASE)
_TICK = re.compile(r"-?(\d{1,4}) ?(.+?) ?(?: je | pro | per | each |/) ?(\w+)", re.IGNORECASE)
_SAVE = re.compile(r"(?:endet (?:mit|bei)|abschütteln(?: mit)?|probe|save):? (?![+-] ?\d)(.+)", re.IGNORECASE)
_ALSO = re.compile(r" (?:und|oder|and|or) (?![^(]*\))", re.IGNORECASE)
_NUMBER = re.compile(r"([+-]) ?(\d{1,4})")
_effect = TypeAdapter(Effect)


def parse_effect(line: str) -> Effect:
    name, _, rest = " ".join(plain(line).split()).partition(":")
    effect: Json = {"name": name.strip(), "changes": []}
    for clause in _CLAUSES.split(rest):
        if clause := _take_duration(clause.strip().rstrip("."), effect):
            _take(clause, effect)
    try:
        return _effect.validate_json(json.encode(effect))
    except ValidationError as error:
        cause = error.errors()[0].get("ctx", {}).get("error")
        refusal = (
            cause.refusal if isinstance(cause, Unfit) else Refusal("invalid", "effect.line_bounds", most=MOST_CHANGES)
        )
        refusal.field, refusal.retry = "effect", None
        raise refusal from None


def _take_duration(clause: str, effect: Json) -> str:
    """What is left of the clause without the duration at its end."""
    found = _DURATION.search(clause)
    unit = found and _UNITS.get(fold(found[2]))
    if not (found and unit):
        return clause
    count = float(found[1].replace(",", "."))
    if effect.keys() & {"rounds", "seconds"} or (unit == "round" and not count.is_integer()):
        raise _unreadable(clause)
    effect |= {"rounds": int(count)} if unit == "round" else {"seconds": round(count * _SECONDS[unit])}
    return clause[: found.start()].strip()


def _take(clause: str, effect: Json) -> None:
    part: Json
    if fold(clause) in ("geheim", "secret"):
        part = {"secret": True}
    elif found := _TICK.fullmatch(clause.removeprefix("+")):
        part = {"tick": _tick(clause, int(found[1]), found[2], found[3])}
    elif found := _SAVE.fullmatch(clause):
        part = {"save": found[1]}
    else:
        effect["changes"] += _changes(clause)
        return
    if part.keys() & effect.keys():
        raise _unreadable(clause)
    effect |= part


def _tick(clause: str, amount: int, what: str, unit: str) -> Json:
    tick: Json = {"every": _UNITS.get(fold(unit))}
    for word in map(fold, what.split()):
        if word not in _TICKS and word not in _TYPES:
            raise _unreadable(clause)
        tick |= {_TICKS[word]: amount} if word in _TICKS else {"type": _TYPES[word]}
    if tick["every"] not in ("round", "hour"):
        raise _unreadable(clause)
    return tick


def _changes(clause: str) -> list[Json]:
    """In "+2 Würfel auf Gew und Kör", the second part takes its number and its dice from the first."""
    first, *others = _ALSO.split(clause)
    change = _change(first)
    lead = f"{change['value']:+} {change['on'] if change['on'] in OF_ROLLS else ''}"
    try:
        return [change, *(_change(f"{lead} {other}") for other in others)]
    except Refusal:
        raise _unreadable(clause) from None


def _change(clause: str) -> Json:
    numbers = _NUMBER.findall(clause)
    if len(numbers) != 1:
        raise _unreadable(clause)
    value = int("".join(numbers[0]))
    words = [word for word in _NUMBER.sub(" ", clause).replace("(", " (", 1).split() if fold(word) not in _FILLERS]
    whole = " ".join(words)
    if on := _SUBJECTS.get(fold(whole)) or attribute_named(whole):
        return {"on": on, "value": value}
    subject = next((word for word in words if _SUBJECTS.get(fold(word)) in OF_ROLLS), None)
    if subject:
        words.remove(subject)
    elif not (fold(whole) in _ROLLS or "(" in whole or {"auf", "on"} & set(clause.split())):
        raise _unreadable(clause)
    return {"on": _SUBJECTS[fold(subject)] if subject else "target", "value": value} | _narrowing(clause, words)


def _narrowing(clause: str, words: list[str]) -> Json:
    """An attribute, a kind of roll, and whatever else is there as the skill."""
    narrowed: Json = {}
    others = []
    for word in words:
        if "attribute" not in narrowed and (attribute := attribute_named(word)):
            narrowed["attribute"] = attribute
        elif "roll" not in narrowed and fold(word) in _ROLLS:
            narrowed["roll"] = _ROLLS[fold(word)]
        else:
            others.append(word)
    if skill := " ".join(others):
        if any(char.isnumeric() for char in skill) or fold(skill) in _SUBJECTS:
            raise _unreadable(clause)
        if "(" not in skill and (meant := nearly(skill, _ATTRIBUTE_NAMES)):
            raise Refusal("invalid", "attribute_typo", field="effect", name=skill, meant=meant)
        narrowed["skill"] = skill[1:-1] if skill.startswith("(") and skill.endswith(")") else skill
    return narrowed


def _unreadable(clause: str) -> Refusal:
    return Refusal("invalid", "effect.unreadable", field="effect", text=clause)
