"""The three names of the one way back: `retract` with its preview, `undo`, and stepping back over a round."""

from collections.abc import Sequence
from itertools import repeat
from typing import Annotated, Any, Literal

from msgspec import Raw, json
from msgspec.structs import replace
from pydantic import Field

from amyrith_protocol import Event

from ...cards import Card, Deck, Text
from ...cards.html import render
from ...rules import Args, CharacterId, Command, CommandSpec, Refusal, Result
from ...rules.dice import Dice
from ...rules.rounds import StepBack
from ...rules.step import Outcome, step
from ..commands.declaring import Call, Happening, TableCommands
from ..record import AS_SENT, NULL, RETRACTED, EventNumber, Record, Variant, Version, encode, target_in, verbatim
from ..views.variants import GM_ALONE, Narrator
from .planning import Plan
from .report import Report, Revalued
from .stretch import STRUCK, Stretch, ending_of

commands = TableCommands()


class Correction(Args):
    """A new target defends with `defense`, by default with their best."""

    target: CharacterId | None = None
    amount: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    defense: Literal["none"] | dict[str, Any] | None = None


class UndoArgs(Args):
    seq: EventNumber


class RetractArgs(UndoArgs):
    """With `instead`, the event stays, with those values."""

    instead: Correction | None = None


class Noticed(Result):
    """What players learn. The event's `marks` say which of their cards it concerns."""

    seq: int


class Retracted(Noticed):
    """Later events that are now refused, that count again, and that come out differently."""

    dropped: Sequence[int]
    revived: Sequence[int]
    revised: Sequence[int]


class Preview(Retracted):
    changes: Sequence[Revalued]
    correctable: dict[str, Any]


@commands.table("retract.preview", query=True)
async def preview(call: Call, args: RetractArgs) -> Event:
    plan = await _planned(call, args)
    report, words = await call.work(Report, plan, True), call.state.words
    correctable = _correctable(call, plan.stretch)
    result = Preview(args.seq, report.dropped, report.revived, report.revised, report.characters, correctable)
    event = Event(seq=0, preview=render(Card(words("retract.preview"), report.blocks()), words))
    event.result = verbatim(encode(result))
    return event


@commands.table("retract")
async def retract(call: Call, args: RetractArgs) -> Happening:
    return await call.work(_happening, call, await _planned(call, args), args.seq)


@commands.table("undo")
async def undo(call: Call, args: UndoArgs) -> Happening:
    past = call.past()
    try:
        stretch = await Stretch(past, args.seq).read()
    except Refusal:
        raise Refusal("not_found", "no_event", field="seq") from None
    if stretch.asked.retraction:
        raise Refusal("conflict", "undo_undo", field="seq")
    plan = await Plan(call.state, call.commands, stretch, _version(call, stretch, None), undo=True).work_out(past)
    if plan.dependent:
        raise Refusal("conflict", "undo_later", field="seq", event=plan.dependent)
    return await call.work(_happening, call, plan, args.seq)


async def step_back(call: Call, command: Command, back: StepBack) -> Happening | None:
    """Retract the end of a round. None if it stands."""
    past = call.past()
    try:
        seq, version = await ending_of(past, back.combat, back.round)
        stretch = await Stretch(past, seq).read()
        plan = await Plan(call.state, call.commands, stretch, version, undo=True).work_out(past)
    except Refusal as refusal:
        if back.may_stand:
            return None
        refusal.field = None
        raise
    if back.may_stand and plan.depends_besides_rounds:
        return None
    state = call.state.fork()
    state.apply(plan.edits)
    reporting = CommandSpec(command.spec.args, lambda play, args: back.report(play), gm_only=True, query=True)
    outcome = step(state, replace(command, spec=reporting), Dice(repeat(1), repeat(1)))
    return Happening(replace(outcome, edits=plan.edits), retraction=plan.retraction)


async def _planned(call: Call, args: RetractArgs) -> Plan:
    past = call.past()
    stretch = await Stretch(past, args.seq).read()
    version = _version(call, stretch, args.instead)
    plan = await Plan(call.state, call.commands, stretch, version, undo=False).work_out(past)
    if refusal := plan.refusal:
        field = "target" if refusal.field == "targets" else refusal.field or ""
        is_corrected = args.instead and field.partition(".")[0] in Correction.model_fields
        refusal.field, refusal.retry = f"instead.{field}" if is_corrected else "seq", None
        raise refusal
    return plan


def _version(call: Call, stretch: Stretch, instead: Correction | None) -> Version:
    """How the subject is to count."""
    asked, current = stretch.asked, stretch.versions().get(stretch.subject.seq, (AS_SENT, 0))[0]
    if asked.revealed:
        raise Refusal("conflict", "undo_reveal", field="seq")
    if asked.retraction:
        before, after = asked.retraction.before, asked.retraction.after
        if asked.retraction.event != stretch.subject.seq:
            # Format 2 retracted an undo like any event.
            before, after = (AS_SENT if each.retracted else RETRACTED for each in (before, after))
        # Like retracting a dropped event itself, this could not be taken back.
        strikes_dropped = before.retracted and stretch.marks.get(stretch.subject.seq) == "dropped"
        if instead or current != after or strikes_dropped:
            raise Refusal("conflict", "undone_already", field="seq")
        return before
    if stretch.marks.get(asked.seq) in STRUCK:
        raise Refusal("conflict", "undone_already", field="seq")
    if instead is None:
        return RETRACTED
    correctable, wanted = _correctable(call, stretch), instead.model_dump(exclude_none=True)
    if field := next((name for name in wanted if name not in correctable), None):
        raise Refusal("invalid", "retract.not_correctable", field=f"instead.{field}")
    changed = {name: value for name, value in wanted.items() if value != correctable[name]}
    if not changed:
        raise Refusal("invalid", "retract.no_correction", field="instead")
    if changed.keys() & {"target", "defense"}:
        changed["defense"] = encode(wanted["defense"]).decode() if "defense" in wanted else None
    return replace(current, **changed)


def _correctable(call: Call, stretch: Stretch) -> dict[str, Any]:
    """The subject's `target`, `amount` and `defense` as they stand, if it has them."""
    args, spec = json.decode(stretch.subject.args), call.commands.get(stretch.subject.name)
    if spec is None or (target := target_in(args)) is None:
        return {}
    version = stretch.versions().get(stretch.subject.seq, (AS_SENT, 0))[0]
    hit = {name: value for _, part in stretch.thread() for name, value in part.items()}
    found: dict[str, Any] = {"target": version.target or target} if target else {}
    amounts = (version.amount, args.get("amount"), hit.get("amount"))
    if (amount := next((one for one in amounts if type(one) is int), None)) is not None:
        found["amount"] = amount
    if "defense" in spec.args.model_fields:
        corrected = version.defense and json.decode(version.defense)
        found["defense"] = corrected if version.redirects else hit.get("defense")
    return found


def _happening(call: Call, plan: Plan, asked: int) -> Happening:
    report = Report(plan, False)
    result = Retracted(asked, report.dropped, report.revived, report.revised)
    if plan.version.corrects and asked == plan.stretch.subject.seq:
        outcome, variants = _retold(call, plan, report)
    else:
        outcome, variants = Outcome(result), _announced(call, plan, report)
    # Players share no variant with the GM, whose result lists events that they may not know of.
    whole = Variant(GM_ALONE, Raw(encode(result)), ())
    noticed = (replace(variant, result=Raw(encode(Noticed(asked)))) for variant in variants)
    return Happening(Outcome(result, plan.edits, visibility=outcome.visibility), (whole, *noticed), plan.retraction)


def _announced(call: Call, plan: Plan, report: Report) -> list[Variant]:
    """The GM reads what has changed; whoever had read the event, only that it no longer counts."""
    words, event = call.state.words, plan.stretch.subject
    kind = "taken" if plan.version.retracted else "restored"
    narrator = Narrator(Outcome(Result()), call.state, Deck(), call.tip)
    card = Card(words(f"retract.{kind}.title"), report.blocks())
    variants = [Variant(GM_ALONE, NULL, narrator.send(card, GM_ALONE, secret=_is_secret(event)))]
    notice = Card(card.title, [Text(words(f"retract.{kind}.text"))])
    told = [variant.audience for variant in event.variants if variant.audience.players and variant.cards]
    for audience in (replace(one, gm=False) for one in told):
        variants.append(Variant(audience, NULL, narrator.send(notice, audience)))
    return variants


def _retold(call: Call, plan: Plan, report: Report) -> tuple[Outcome, list[Variant]]:
    """A corrected event gets its card anew, in a place of its own, since the old one may count again later."""
    assert plan.hit, "a corrected event always runs again"
    words = call.state.words
    narrator = Narrator(plan.hit, call.state, call.state.ruleset.deck, call.tip, retelling=words("retract.corrected"))
    variants = list(narrator.tell())
    if report.concerns_later_events:
        card = Card(words("retract.holds"), report.blocks())
        variants.append(Variant(GM_ALONE, NULL, narrator.send(card, GM_ALONE, secret=_is_secret(plan.stretch.subject))))
    return plan.hit, variants


def _is_secret(event: Record) -> bool:
    cards = event.variants[0].cards
    return bool(cards) and all(json.decode(card).get("secret") for card in cards)
