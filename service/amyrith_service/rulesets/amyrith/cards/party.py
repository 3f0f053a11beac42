"""The party window."""

from ....cards import Action, Block, Buttons, Card, Deck, Meter, Row, Table, Tags, Text, Tone, Words
from ....cards.words import number
from ..rules.party.heroes import Health, Hero, Party

deck = Deck()

_TONES: dict[Health, Tone] = {
    "unhurt": "good",
    "scratched": "plain",
    "wounded": "bad",
    "dying": "awful",
    "dead": "awful",
}


@deck.card
def party(result: Party, words: Words) -> Card:
    title = words("ui.command.party")
    if not result.heroes:
        return Card(title, [Text(words("party.empty"), "faint")])
    heroes = sorted(result.heroes, key=lambda hero: words.name(hero.who).casefold())
    has_purse = any(hero.numbers for hero in heroes)
    columns = [words(f"party.column.{name}") for name in ("hero", "health", "points", "money", "xp")]
    living = [hero.who.id for hero in heroes if hero.health != "dead"]
    healer = {"healer": result.healer.id} if result.healer else {}
    buttons = [
        Action(words("ui.command.rest"), "rest", {"characters": living, **healer}),
        *(Action(words(f"ui.command.{name}"), name, {"characters": living}) for name in ("check.group", "xp.award")),
    ]
    return Card(title, [Table(columns, [_row(hero, has_purse, words) for hero in heroes]), Buttons(buttons)])


def _row(hero: Hero, has_purse: bool, words: Words) -> Row:
    id, name, numbers = hero.who.id or "", words.name(hero.who), hero.numbers
    statuses = Tags([words(f"ui.status.{status}") for status in hero.statuses if status != "dead"])
    health: list[Block] = [Text(words(f"party.health.{hero.health}"), _TONES[hero.health]), statuses]
    if numbers is None:
        give = Action(words("party.give"), "money.give", {"to": id}, anyone=True)
        return Row(id, [name, health, "", "", ""], [give] if has_purse else [])
    points: list[Block] = [
        Meter(numbers.tp, numbers.max_tp, words("party.tp"), f"{numbers.tp}/{numbers.max_tp}", "vigour"),
        Meter(numbers.lp, numbers.max_lp, words("party.lp"), f"{number(numbers.lp)}/{numbers.max_lp}", "life"),
    ]
    pay = Action(words("party.pay"), "money.add", {"character": id}, ask=("amount",), character=id)
    return Row(id, [name, health, points, str(numbers.money), str(numbers.xp)], [pay])
