"""Cards for a rest, and for its preview."""

from ....cards import Block, Card, Deck, Row, Table, Text, Verdict, Words
from ....cards.chances import percent
from ....cards.words import number
from ..rules.healing.rest import Prospect, RestForeseen, RestTaken
from ..rules.healing.rest_gains import Rested
from .parts import duration, side_blocks
from .time import new_scene, summary

deck = Deck()


@deck.card
def rest_taken(result: RestTaken, words: Words) -> Card:
    title = words("time.rest" if result.passed else "time.was_rest", time=duration(result.length, words))
    card = summary(title, result.notes, words)
    blocks = list(card.blocks)
    if wounded := [each for each in result.woken if each.wounded]:
        blocks.append(Verdict(words("camp.wounded"), "bad", ", ".join(words.name(each.who) for each in wounded)))
    elif result.woken and all(each.obstacle is None for each in result.woken):
        blocks.append(Verdict(words("camp.whole"), "good"))
    for obstacle in dict.fromkeys(each.obstacle for each in wounded if each.obstacle):
        names = ", ".join(words.name(each.who) for each in wounded if each.obstacle == obstacle)
        blocks.append(Text(f"{names}: {words(f'camp.obstacle.{obstacle}')}", "bad"))
    blocks += new_scene(result.light, result.weather, words)
    for treatment in result.treatments:
        what = words("care.treat", name=words.name(treatment.who))
        blocks += side_blocks(treatment.check, words, what, grouped=True)
    card.blocks = blocks
    return card


@deck.note
def rested(note: Rested, words: Words) -> list[Block]:
    if note.needless:
        return []
    text = words.count("time.rested_poisoned" if note.poisoned else "time.rested", note.hours)
    if note.counted:
        text += words("time.counted")
    elif note.total > note.hours:
        text += words("time.with_earlier", n=note.total)
    return [Text(text)]


@deck.card
def foreseen(result: RestForeseen, words: Words) -> Card:
    first, second = (duration(seconds, words) for seconds in result.lengths)
    length = first if first == second else words("camp.between", first=first, second=second)
    blocks: list[Block] = []
    if result.deaths:
        blocks.append(Verdict(words("camp.danger"), "awful", ", ".join(map(words.name, result.deaths))))
    if result.is_fighting:
        blocks.append(Text(words("time.combat_running"), "bad"))
    columns = [words("party.column.hero"), words("party.tp"), words("party.lp"), words("camp.watch"), ""]
    blocks.append(Table(columns, [_row(prospect, words) for prospect in result.prospects]))
    if result.chance is not None:
        blocks.append(Text(words("camp.chance", chance=percent(result.chance, words)), "faint"))
    return Card(words("time.preview", time=length), blocks)


def _row(prospect: Prospect, words: Words) -> Row:
    def points(values: tuple[int, int, int], most: int) -> str:
        now, *afterwards = values
        after = "–".join(map(number, sorted({*afterwards})))
        return words(
            f"health.{'same' if after == number(now) else 'change'}", before=number(now), after=after, limit=most
        )

    unlucky, lucky = prospect.obstacles
    remark: list[Block] = []
    if lucky:
        remark = [Text(words(f"camp.obstacle.{lucky}"), "bad")]
    elif unlucky:
        remark = [Text(words(f"camp.risk.{unlucky}"), "faint")]
    watches = ", ".join(f"{turn}." for turn in prospect.watches)
    cells = [points(prospect.tp, prospect.max_tp), points(prospect.lp, prospect.max_lp), watches]
    return Row(prospect.who.id or "", [words.name(prospect.who), *cells, remark])
