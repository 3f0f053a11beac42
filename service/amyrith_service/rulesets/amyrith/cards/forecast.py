"""The forecast's window."""

from ....cards import Action, Block, Buttons, Card, Deck, Heading, Meter, Row, Table, Text, Tone, Words
from ....cards.blocks import Chart, Line, SmallPrint, Split, Stepper
from ..rules.forecast.fight import MOST_ROUNDS
from ..rules.forecast.tally import Share
from ..rules.forecast.window import FIGHTS, FIRST_FIGHTS, Figures, Foes, Outcome, Outlook

QUERY = "forecast.window"

deck = Deck()

_TONES: dict[Outcome, Tone] = {"clean": "good", "hard": "great", "costly": "bad", "draw": "faint", "wipe": "awful"}
_LINES: dict[str, Tone] = {"down": "great", "death": "bad", "wipe": "awful"}


@deck.card
def outlook(result: Outlook, words: Words) -> Card:
    title, figures = words(f"ui.command.{QUERY}"), result.figures
    foes: list[Block] = [_stepper(each, words) for each in result.foes]
    if result.combat and foes:
        foes.insert(0, Text(words("forecast.from_here")))
    buttons = Buttons(_actions(result, words))
    if figures is None:
        lack = "no_heroes" if not result.has_heroes else "over" if result.combat else "no_foes"
        return Card(title, [*foes, Text(words(f"forecast.{lack}")), buttons])
    parts = [
        (share.value, _TONES[id], f"{words(f'forecast.outcome.{id}')} {_percent(share, words)}")
        for id, share in figures.outcomes.items()
        if share.value
    ]
    progress = words("forecast.refining" if result.unfinished else "forecast.done", n=figures.fights, of=FIGHTS)
    # The buttons come first, so that a sentence of another length does not move them under the pointer.
    blocks = [*foes, Heading(sentence(figures, words)), Split(parts), _heroes(figures, words)]
    blocks += [Text(_rounds(figures, bool(result.combat), words)), *_chart(result, words), buttons]
    blocks += [Meter(figures.fights, FIGHTS, progress), SmallPrint(words("forecast.assumes", rounds=MOST_ROUNDS))]
    return Card(title, blocks)


def sentence(figures: Figures, words: Words) -> str:
    """The chance to win, and the worst that is likely enough to speak of."""
    win, wipe = figures.win.value, figures.outcomes["wipe"].value
    kind = "always" if win >= 0.95 else "often" if win >= 0.05 else "never"
    text = words(f"forecast.wins.{kind}", often=_how_often(win, words) if kind == "often" else "")
    # The heroes of a lost fight are mostly dying, and not yet dead.
    if wipe > figures.death.value and wipe >= 0.05:
        text += words("forecast.wiped", often=_how_often(wipe, words))
    elif fact := next((fact for fact in ("death", "down") if getattr(figures, fact).value), None):
        share = getattr(figures, fact).value
        text += words(f"forecast.someone.{fact}", often=_how_often(share, words))
        first, *others = sorted(figures.heroes, key=lambda hero: -getattr(hero, fact).value)
        # Only if the difference is more than chance.
        if (
            others
            and getattr(first, fact).low > getattr(others[0], fact).high
            and getattr(first, fact).value > share / 2
        ):
            text += words("forecast.mostly", name=words.name(first.who))
    else:
        text += words("forecast.unharmed")
    return f"{words('forecast.early') if figures.fights < FIRST_FIGHTS else ''}{text}."


def _how_often(share: float, words: Words) -> str:
    def spelt(number: int) -> str:
        return words.messages.get(f"forecast.number.{number}", str(number))

    if share >= 0.95:
        return words("forecast.often.all")
    if share >= 0.37 and round(share * 10) != 5:
        return words("forecast.often.tenths", n=spelt(round(share * 10)))
    one_in = round(1 / share)
    return words("forecast.often.one_in", n=spelt(one_in if one_in <= 20 else round(one_in, -1 if one_in < 95 else -2)))


def _percent(share: Share, words: Words) -> str:
    value = round(share.value * 100)
    shown = "<\xa01" if share.value and not value else ">\xa099" if value == 100 and share.value < 1 else value
    return words("forecast.percent", value=shown, low=round(share.low * 100), high=round(share.high * 100))


def _heroes(figures: Figures, words: Words) -> Table:
    rows = []
    for hero in sorted(figures.heroes, key=lambda hero: words.name(hero.who).casefold()):
        down = Meter(hero.down.value, 1, words("forecast.hero.down"), _percent(hero.down, words), "great")
        death = Meter(hero.death.value, 1, words("forecast.hero.death"), _percent(hero.death, words), "bad")
        rows.append(Row(hero.who.id or "", [words.name(hero.who), down, death]))
    return Table(["", "", ""], rows)


def _rounds(figures: Figures, is_running: bool, words: Words) -> str:
    low, median, high = figures.rounds
    text = words.count("forecast.rounds_left" if is_running else "forecast.rounds", median)
    return text + (words("forecast.rounds_range", low=low, high=high) if low < high else ".")


def _chart(result: Outlook, words: Words) -> list[Block]:
    if len(result.chart) < 2:
        return []
    lines = []
    for fact, tone in _LINES.items():
        shares: list[Share] = [getattr(point, fact) for point in result.chart]
        lines.append(Line(words(f"forecast.line.{fact}"), tone, [(each.value, each.low, each.high) for each in shares]))
    now = next(each.count for each in result.foes if each.name == result.varied)
    return [Chart(words("forecast.chart", name=result.varied), [point.count for point in result.chart], lines, now)]


def _stepper(foes: Foes, words: Words) -> Stepper:
    changes = (("−", foes.fewer), ("+", foes.more))
    fewer, more = (args and Action(sign, QUERY, args, repeat=True) for sign, args in changes)
    return Stepper(foes.name, foes.count, fewer or None, more or None)


def _actions(result: Outlook, words: Words) -> list[Action]:
    actions = [Action(words("forecast.save"), "library.put", result.saving)] if result.saving else []
    for number, combat in enumerate(result.combats, 1):
        label = words("forecast.running") + (f" {number}" if len(result.combats) > 1 else "")
        actions.append(Action(label, QUERY, {"combat": combat}))
    return [*actions, Action(words("forecast.other"), QUERY, {"combat": None})] if result.combat else actions
