"""A recap, and its words. Names in it are already those that its reader knows."""

from datetime import datetime

from msgspec import Struct

from ...cards import Action, Block, Buttons, Card, Heading, Text, Words


class Fight(Struct):
    rounds: int
    heroes: list[str]
    others: list[str]


class Fall(Struct):
    name: str
    status: str


class Gains(Struct):
    name: str
    amounts: dict[str, int]
    things: list[tuple[str, int]]


class Ailing(Struct):
    name: str
    condition: str | None
    statuses: list[str]


class Recap(Struct, kw_only=True):
    earlier: int
    # When its first event happened; None if there is no such evening.
    began: int | None = None
    has_earlier: bool = False
    # The evening may have begun before what was read.
    incomplete: bool = False
    # For some heroes it has only the gains that were announced.
    partial: bool = False
    seconds: int = 0
    fights: list[Fight] = []
    falls: list[Fall] = []
    gains: list[Gains] = []
    ailing: list[Ailing] = []


def recap_card(recap: Recap, table: str, words: Words) -> Card:
    title = words("ui.command.recap")
    blocks: list[Block] = []
    if recap.began is not None:
        day = datetime.fromtimestamp(recap.began).strftime(words("recap.date"))
        title = words("recap.title", table=table, day=day)
    if recap.incomplete:
        blocks.append(Text(words("recap.incomplete"), "bad"))
    if recap.seconds >= 60:
        blocks.append(Text(words("recap.time", time=_duration(recap.seconds, words))))
    gains = _listing([(each.name, _gained(each, words)) for each in recap.gains])
    sections: dict[str, list[Block]] = {
        "fights": [Text(_fight(fight, words)) for fight in recap.fights],
        "falls": _listing(_by_status(recap.falls, words)),
        "gains": [*gains, Text(words("recap.partial"), "faint")] if gains and recap.partial else gains,
        "ailing": _listing([(each.name, _ailments(each, words)) for each in recap.ailing]),
    }
    if not (recap.seconds >= 60 or recap.fights or recap.falls or recap.gains):
        blocks.append(Text(words("recap.nothing")))
    for name, content in sections.items():
        blocks += [Heading(words(f"recap.{name}")), *content] if content else []
    steps = (("earlier", 1, recap.has_earlier), ("later", -1, recap.earlier > 0))
    buttons = [
        Action(words(f"recap.{name}"), "recap", {"earlier": recap.earlier + step}, anyone=True)
        for name, step, is_offered in steps
        if is_offered
    ]
    return Card(title, [*blocks, Buttons(buttons)])


def _listing(rows: list[tuple[str, str]]) -> list[Block]:
    return [Text(f"{name}: {text}") for name, text in rows]


def _duration(seconds: int, words: Words) -> str:
    days, hours, minutes = seconds // 86_400, seconds % 86_400 // 3600, seconds % 3600 // 60
    units = (("days", days), ("hours", hours), ("minutes", 0 if days else minutes))
    return ", ".join(words.count(f"recap.{unit}", count) for unit, count in units if count)


def _fight(fight: Fight, words: Words) -> str:
    sides = [", ".join(names) for names in (fight.heroes, fight.others) if names]
    return words.count("recap.fight", fight.rounds, who=words("recap.against").join(sides))


def _by_status(falls: list[Fall], words: Words) -> list[tuple[str, str]]:
    return [
        (words(f"ui.status.{status}"), ", ".join(fall.name for fall in falls if fall.status == status))
        for status in sorted({fall.status for fall in falls})
    ]


def _gained(gains: Gains, words: Words) -> str:
    amounts = [words(f"recap.amount.{key}", n=f"{n:+}".replace("-", "−")) for key, n in gains.amounts.items()]
    return ", ".join([*amounts, *(f"{count} × {name}" if count > 1 else name for name, count in gains.things)])


def _ailments(ailing: Ailing, words: Words) -> str:
    labels = [ailing.condition, *(words(f"ui.status.{status}") for status in ailing.statuses)]
    return ", ".join(dict.fromkeys(filter(None, labels)))
