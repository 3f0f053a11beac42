"""Cards for checks of every kind, and for their odds."""

from collections.abc import Sequence

from ....cards import Action, Block, Card, Deck, Heading, Rows, Sum, Text, Tone, Verdict, Words
from ....cards.chances import decimal, percent, success_rows
from ....cards.words import number
from ..rules.checks.command_odds import RollOdds
from ..rules.checks.commands import Checked, Decided, GroupChecked, Opposed
from ..rules.checks.extended import ChaseRolled, TaskRolled
from ..rules.checks.odds import AttackOdds, CheckOdds, OpposedOdds, Option
from ..rules.checks.rolling import pool_of
from ..rules.checks.scene import LIGHT, WEATHER, SceneSet
from ..rules.checks.support import Offer, Rerolled, Supported
from ..rules.results import Roll
from .actions import reach_blocks
from .parts import (
    attack_title,
    dice_block,
    first_aid,
    hindrances,
    roll_blocks,
    side_blocks,
    support_buttons,
    trial_blocks,
    trial_name,
)

deck = Deck()


@deck.card
def checked(result: Checked, words: Words) -> Card:
    trial = result.trial
    roll = Roll(result.dice, result.target, result.successes, result.outcome, trial)
    return Card(
        trial_name(trial, words),
        roll_blocks(roll, words, leads=True),
        trial.who,
        support_buttons([roll], result.roll, words),
    )


@deck.card
def group_checked(result: GroupChecked, words: Words) -> Card:
    rolls = [member.check for member in result.members if member.check]
    passed = sum(roll.passed for roll in rolls)
    tone: Tone = "good" if passed == len(result.members) else "plain" if passed else "bad"
    blocks: list[Block] = [Verdict(words("group.passed", n=passed, of=len(result.members)), tone)]
    blocks += hindrances(rolls, words)
    for member in result.members:
        unable = Text(words("group.unable", name=words.name(member.who)), "faint")
        blocks += side_blocks(member.check, words, grouped=True) if member.check else [unable]
    supportable = [member for member in result.members if member.roll and member.who.id]
    actions = []
    if supportable:
        choices: list[tuple[int | str, str]] = [(str(each.who.id), words.name(each.who)) for each in supportable]
        args, ask = {"roll": supportable[0].roll}, ("helper", "character")
        label = words("support.button")
        actions = [Action(label, "support", args, ask, anyone=True, repeat=True, choices={"character": choices})]
    title = words("group.title")
    return Card(f"{title}: {trial_name(rolls[0].trial, words)}" if rolls else title, blocks, actions=actions)


@deck.card
def opposed(result: Opposed, words: Words) -> Card:
    winner = (result.a if result.winner == "a" else result.b).trial.who if result.winner else None
    blocks = [*side_blocks(result.a, words), *side_blocks(result.b, words), _won(Decided(winner, result.margin), words)]
    return Card(words("opposed.title"), blocks, actions=support_buttons([result.a, result.b], result.roll, words))


def _won(result: Decided, words: Words) -> Verdict:
    if result.winner is None:
        return Verdict(words("opposed.nobody"), "plain")
    margin = words.count("opposed.margin", result.margin)
    return Verdict(words("opposed.wins", name=words.name(result.winner)), "good", margin)


@deck.card
def supported(result: Supported, words: Words) -> Card:
    title = words("support.title", name=words.name(result.who), check=trial_name(result.support.trial, words))
    blocks = [*roll_blocks(result.support, words), *_rerolls_left(result, words)]
    return Card(title, blocks, result.support.trial.who, _reroll_buttons(result, words))


@deck.card
def rerolled(result: Rerolled, words: Words) -> Card:
    before = result.before
    old = ", ".join(str(before.dice[position - 1]) for position in result.positions)
    blocks: list[Block] = [Text(words("support.instead", faces=old), "faint")]
    blocks += [dice_block(result.dice, before.target, before.trial), *roll_blocks(result.after, words, fresh=False)]
    title = words("support.rerolled", check=trial_name(before.trial, words))
    actions = _reroll_buttons(result, words) + first_aid(result.notes, words)
    then = result.then
    if isinstance(then, Decided):
        blocks.append(_won(then, words))
    elif isinstance(then, TaskRolled | ChaseRolled):
        card = task_rolled(then, words) if isinstance(then, TaskRolled) else chase_rolled(then, words)
        blocks, actions = [*blocks, *card.blocks], [*actions, *card.actions]
    return Card(title, [*blocks, *_rerolls_left(result, words)], result.who, actions)


def _rerolls_left(offer: Offer, words: Words) -> list[Block]:
    return [Text(words.count("support.left", offer.rerolls, name=words.name(offer.who)))] if offer.rerolls else []


def _reroll_buttons(offer: Offer, words: Words) -> list[Action]:
    if not (offer.rerolls and offer.who.id):
        return []
    args = {"character": offer.who.id, "roll": offer.roll, "positions": list(offer.worst)}
    choices: list[tuple[int | str, str]] = [(position, str(face)) for position, face in offer.open]
    return [
        Action(
            words("support.reroll"),
            "reroll",
            args,
            ask=("positions",),
            character=offer.who.id,
            choices={"positions": choices},
        )
    ]


@deck.card
def task_rolled(result: TaskRolled, words: Words) -> Card:
    standing, check = result.standing, result.check
    blocks = side_blocks(check, words, named=False) if check else []
    terms = []
    if check and standing.rolls > 1:
        terms = [(standing.total - check.score, words("extended.so_far")), (check.score, words("extended.this_roll"))]
    blocks.append(Sum(words("extended.total"), standing.total, terms, leads=True))
    progress = [words("extended.try_of" if standing.tries else "extended.try", n=standing.rolls, of=standing.tries)]
    if standing.goal:
        progress.append(words.count("extended.goal", standing.goal))
    tone: Tone = "good" if result.state == "done" else "bad" if result.state == "failed" else "plain"
    blocks.append(Verdict(words(f"extended.{result.state}"), tone, ", ".join(progress)))
    actions = [
        Action(words(f"extended.{step}"), f"extended.{step}", {"id": result.id}, character=standing.who.id)
        for step in ("roll", "end")
        if result.state == "running"
    ]
    actions += support_buttons([check], result.roll, words) if check else []
    return Card(words("extended.title"), blocks, standing.who, actions)


@deck.card
def chase_rolled(result: ChaseRolled, words: Words) -> Card:
    standing = result.standing
    names = {"quarry": words.name(standing.quarry), "pursuer": words.name(standing.pursuer)}
    blocks = [block for roll in result.rolls for block in side_blocks(roll, words)]
    terms = [(standing.quarry_total, names["quarry"]), (-standing.pursuer_total, names["pursuer"])]
    blocks.append(Sum(words("chase.lead"), standing.lead, terms, leads=True))
    state = "level" if result.state == "running" and standing.lead == 0 else result.state
    detail = words("chase.maneuver", **names) if state == "caught" else ""
    blocks.append(Verdict(words(f"chase.{state}", **names), "plain", detail))
    actions = []
    if result.state == "running":
        actions.append(Action(words("chase.roll"), "chase.roll", {"id": result.id}, anyone=True))
        actions.append(Action(words("extended.end"), "chase.end", {"id": result.id}))
    actions += support_buttons(result.rolls, result.roll, words)
    return Card(words("chase.title"), blocks, actions=actions)


@deck.card
def scene_set(result: SceneSet, words: Words) -> Card:
    weather, light = WEATHER[result.weather], LIGHT[result.light]
    rows = [
        (words("term.weather"), f"{words(f'scene.{result.weather}')} ({number(weather)})"),
        (words("term.light"), f"{words(f'scene.{result.light}')} ({number(light)})"),
    ]
    blocks: list[Block] = [Rows(rows)]
    if penalty := min(weather, light):
        blocks.append(Text(words("scene.penalty", n=-penalty)))
    if result.extreme:
        blocks.append(Text(words("scene.extreme")))
    return Card(words("scene.title"), blocks)


@deck.card
def check_odds(result: CheckOdds, words: Words) -> Card:
    return Card(trial_name(result.trial, words), odds_blocks(result, words))


def odds_blocks(result: CheckOdds, words: Words, first: Sequence[tuple[str, str]] = ()) -> list[Block]:
    """`first` are rows that come before the check's own."""
    blocks = trial_blocks(result.trial, words)
    if not (pool := pool_of(result.trial)):
        return [*blocks, Verdict(words("outcome.impossible"), "bad")]
    chance = words("odds.success", chance=percent(result.success, words))
    rare = [("outcome.critical", result.critical), ("outcome.botch", result.botch)]
    rows = [*success_rows(result.at_least, words).rows, *((words(key), percent(p, words)) for key, p in rare)]
    return [*blocks, Verdict(chance, "plain", words.count("odds.pool", pool)), Rows([*first, *rows])]


@deck.card
def roll_odds(result: RollOdds, words: Words) -> Card | None:
    if len(result.checks) < 2:
        return check_odds(result.checks[0], words) if result.checks else None
    rows = [
        (words.name(each.trial.who), words("odds.success", chance=percent(each.success, words)))
        for each in result.checks
    ]
    return Card(words("odds.title"), [Rows(rows)])


@deck.card
def opposed_odds(result: OpposedOdds, words: Words) -> Card:
    blocks: list[Block] = []
    rows = []
    for trial, chance in ((result.trial_a, result.a), (result.trial_b, result.b)):
        blocks += [Text(f"{words.name(trial.who)}: {trial_name(trial, words)}"), *trial_blocks(trial, words)]
        rows.append((words("opposed.wins", name=words.name(trial.who)), percent(chance, words)))
    rows.append((words("opposed.nobody"), percent(result.nobody, words)))
    return Card(words("opposed.title"), [*blocks, Rows(rows)])


@deck.card
def attack_odds(result: AttackOdds, words: Words) -> Card:
    prospects = [(result.defense_kind or "none", result.hit, result.damage)]
    prospects += [(other.defense_kind, other.hit, other.damage) for other in result.others]
    rows = [
        (words(f"odds.{kind}"), words("odds.hit", chance=percent(hit, words), damage=decimal(damage, words)))
        for kind, hit, damage in prospects
    ]
    blocks = reach_blocks(result.distance, result.out_of_range, result.out_of_sight, words)
    blocks += [*trial_blocks(result.trial, words), Rows(rows)]
    if result.maneuvers:
        blocks += [
            Heading(words("odds.maneuvers", defense=rows[0][0])),
            Rows([_option(each, words) for each in result.maneuvers]),
        ]
    if result.blind:
        blocks.append(Text(words("odds.blind"), "faint"))
    return Card(attack_title(result.weapon, result.maneuver, result.target, words), blocks)


def _option(option: Option, words: Words) -> tuple[str, str]:
    costs = [words("odds.points", n=option.ap)] if option.ap != 1 else []
    costs += [words("loss.tp", n=option.cost)] if option.cost else []
    name = option.name or words("odds.plain")
    chances = words("odds.hit", chance=percent(option.hit, words), damage=decimal(option.damage, words))
    return f"{name} ({', '.join(costs)})" if costs else name, chances
