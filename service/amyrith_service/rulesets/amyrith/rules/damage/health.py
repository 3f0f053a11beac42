"""TP and LP: losing them, dying and death."""

from typing import cast

from msgspec.structs import replace

from ..args import AmyrithPlay
from ..character.attributes import capacity
from ..character.model import Figure, Status
from ..healing.rest_count import interrupt
from ..results import Change, Collapsed, Gained, Health
from ..statuses.statuses import end, gain, helpless, rounds_to_live


def hurt(play: AmyrithPlay, figure: Figure, taken: int) -> Figure:
    """Damage that is past the armour. The helpless cannot spend TP on it."""
    if taken < 1 or figure.dead:
        return figure
    if helpless(figure):
        return lose_lp(play, end(play, figure, "asleep"), taken)
    return lose(play, figure, taken)


def lose(play: AmyrithPlay, figure: Figure, amount: int) -> Figure:
    """TP first, then LP."""
    if figure.dead:
        return figure
    tp = min(amount, figure.tp)
    return lose_lp(play, replace(figure, tp=figure.tp - tp), amount - tp)


def lose_lp(play: AmyrithPlay, figure: Figure, amount: int) -> Figure:
    if amount < 1:
        return figure
    was_standing = figure.lp > 0
    figure = replace(figure, lp=figure.lp - amount, tended_by=())
    if figure.lp > 0:
        return figure
    endurance = figure.sheet.attributes.aus
    if figure.lp < -endurance or (play.options.creatures_out_at_zero and not figure.owners):
        return _die(play, figure)
    figure = gain(play, figure, "dying")
    if was_standing:
        dice = play.roll(1, figure, "collapse")
        play.note(Collapsed(who=play.who(figure), dice=dice, endurance=endurance))
        if dice[0] > endurance:
            figure = gain(play, figure, "unconscious", dice[0] - endurance)
    return figure


def restore(play: AmyrithPlay, figure: Figure, tp: int = 0, lp: int = 0) -> Figure:
    """Add TP and LP, up to their maxima."""
    sheet = figure.sheet
    figure = replace(figure, tp=min(figure.tp + tp, sheet.max_tp), lp=min(figure.lp + lp, sheet.max_lp))
    if tp and figure.tp == sheet.max_tp:
        figure = replace(figure, owed_tp=0)
    if lp:
        figure = replace(figure, lifted_lp=0, owed_lp=figure.owed_lp if figure.lp < sheet.max_lp else 0)
    if figure.treatment is not None and figure.lp == sheet.max_lp:
        figure = replace(figure, treatment=None)
    return end(play, figure, "dying") if figure.lp > 0 else figure


def keep(play: AmyrithPlay, before: Figure, after: Figure, *, tell: bool = False) -> None:
    """Store the changed character.

    Its owners are told the new values if `tell`, or if LP or load moved. A plain change of TP is on the card already,
    and a second, whispered card for every scratch would bury the chat.
    """
    if after != before:
        play.put(after)
    if after.tp < before.tp or after.lp < before.lp:
        interrupt(play, after.id)
    if tell or after.lp != before.lp or after.toxins.load != before.toxins.load:
        _tell(play, before, after)


def sum_up(play: AmyrithPlay) -> None:
    """After several steps, tell each one's values once: from the command's start to now."""
    told = dict.fromkeys(note.who.id or "" for note in play.notes if isinstance(note, Health))
    play.notes = [note for note in play.notes if not isinstance(note, Health)]
    for id in told:
        _tell(play, cast("Figure", play.state.characters[id]), play.character(id))


def _tell(play: AmyrithPlay, before: Figure, after: Figure) -> None:
    sheet = after.sheet
    tp, lp = Change(before.tp, after.tp, sheet.max_tp), Change(before.lp, after.lp, sheet.max_lp)
    load = Change(before.toxins.load, after.toxins.load, capacity(after))
    play.note(Health(who=play.who(after), tp=tp, lp=lp, load=load, death_in=rounds_to_live(after)))


def _die(play: AmyrithPlay, figure: Figure) -> Figure:
    play.note(Gained(who=play.who(figure), status="dead"))
    toxins = replace(figure.toxins, next_hour=None)
    talents = tuple(running for running in figure.effects if running.innate)
    return replace(figure, statuses={"dead": Status()}, stun_due=None, treatment=None, toxins=toxins, effects=talents)
