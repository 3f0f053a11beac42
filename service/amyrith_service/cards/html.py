"""Cards as HTML. All text passes through `escape`."""

import html
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import starmap

from msgspec import json

from ..rules import Who
from . import charts
from .blocks import (
    Action,
    Aside,
    Block,
    Buttons,
    Card,
    Chart,
    Dice,
    Heading,
    Mark,
    Meter,
    Rows,
    SmallPrint,
    Split,
    Stepper,
    Sum,
    Table,
    Tags,
    Text,
    Tiles,
    Verdict,
    Waiting,
)
from .words import Words, number

_BREAK = '<span class="am-break"></span>'

# Foundry makes rolls and links of `[[1d6]]`, `@UUID[…]` and `https://…` within one text node, after entities
# are resolved. An element around one character splits the node and leaves the text as it reads.
_ESCAPES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
    "'": "&#39;",
    "[": "<span>[</span>",
    "://": "<span>:</span>//",
    "www.": "www<span>.</span>",
}
_SPECIAL = re.compile("|".join(map(re.escape, _ESCAPES)))


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ESCAPES[found[0]], text) if _SPECIAL.search(text) else text


def render(card: Card, words: Words, footnote: str = "", *, folded: bool = False) -> str:
    """A `folded` card leads with its verdicts, and opens on a click to show its sums and all its dice."""
    who = f'<span class="am-who"{_naming(card.who)}>{escape(words.name(card.who))}</span> ' if card.who else ""
    foot = f"<footer>{escape(footnote)}</footer>" if footnote else ""
    body = _folded(card.blocks, words) if folded else "".join(map(_block, card.blocks))
    title = f"<strong{_naming(card.target)}>{escape(card.title)}</strong>"
    return f'<div class="am-card"><header>{who}{title}</header>{body}{foot}</div>'


@lru_cache(maxsize=4096)
def _naming(who: Who | None) -> str:
    """Lets a client light the character's token."""
    return f' data-character="{html.escape(who.id)}"' if who and who.id else ""


def _folded(blocks: Sequence[Block], words: Words) -> str:
    # `unrepeated` is the last heading, until the first sum under it has repeated it.
    verdicts = lead = sums = unrepeated = ""
    is_headed = False
    for block in blocks:
        markup = _block(block)
        if (type(block) is Sum and not block.leads) or type(block) is Aside:
            sums += unrepeated + markup
            unrepeated = ""
        elif type(block) is Heading:
            lead += _BREAK + markup
            unrepeated, is_headed = markup, True
        # A verdict under a heading is about that character, and stays there.
        elif type(block) is Verdict and not is_headed:
            verdicts += markup
        else:
            lead += markup
    top = verdicts and f'<div class="am-verdicts">{verdicts}</div>'
    shown = (top or lead) and f'<div class="am-lead">{top}{lead}</div>'
    if not sums:
        return shown
    return f"{shown}<details><summary>{escape(words('card.more'))}</summary>{sums}</details>"


def _block(block: Block) -> str:
    match block:
        case Text():
            return f'<p class="am-{block.tone}">{escape(block.text)}</p>'
        case Sum():
            return _sum(block)
        case Dice():
            return _dice(block)
        case Verdict():
            detail = f" <span>{escape(block.detail)}</span>" if block.detail else ""
            return f'<p class="am-verdict am-{block.tone}"><strong>{escape(block.text)}</strong>{detail}</p>'
        case Heading():
            return f'<p class="am-heading"{_naming(block.who)}>{escape(block.text)}</p>'
        case Aside():
            return f'<p class="am-faint">{escape(block.text)}</p>'
        case Waiting():
            return f'<p class="am-faint am-waiting">{escape(block.text)}</p>'
        case Rows():
            rows = [f"<tr><th>{escape(label)}</th><td>{escape(value)}</td></tr>" for label, value in block.rows]
            return f'<table class="am-rows{" am-inline" if block.inline else ""}">{"".join(rows)}</table>'
        case Tiles():
            tiles = [f"<p>{escape(label)} <strong>{escape(value)}</strong></p>" for label, value in block.values]
            return f'<div class="am-values{" am-stays" if block.stays else ""}">{"".join(tiles)}</div>'
        case Meter():
            return _meter(block)
        case Tags():
            tags = " ".join(f"<span>{escape(text)}</span>" for text in block.texts)
            return tags and f'<p class="am-tags">{tags}</p>'
        case Buttons():
            return _buttons(block.actions, "", block.look)
        case Table():
            return _table(block)
        case Split():
            return charts.split(block, escape)
        case Chart():
            return charts.chart(block, escape)
        case Stepper():
            fewer, more = (
                _buttons([each], block.label) if each else "<div></div>" for each in (block.fewer, block.more)
            )
            count = f"<strong>{block.count}</strong>"
            return f'<div class="am-counter"><span>{escape(block.label)}</span>{fewer}{count}{more}</div>'
        case SmallPrint():
            return f'<p class="am-small-print">{escape(block.text)}</p>'


def _meter(block: Meter) -> str:
    words = f"<span>{escape(block.label)}</span> <strong>{escape(block.amount)}</strong>"
    bar = f'<progress value="{max(block.value, 0):g}" max="{block.most or 1:g}"></progress>'
    return f'<label class="am-meter am-{block.tone}">{words}{bar}</label>'


def _buttons(actions: Sequence[Action], row: str, look: str | None = None) -> str:
    """Empty elements, of which a window makes buttons. Anywhere else they show nothing."""
    slots = "".join(
        f'<span data-action="{html.escape(json.encode(action).decode())}"'
        f' data-key="{html.escape(f"{row}:{action.command}:{action.spoken or action.label}")}"></span>'
        for action in actions
    )
    return slots and f'<div class="am-buttons{f" am-{look}" if look else ""}">{slots}</div>'


def _cell(content: str | Block | list[Block]) -> str:
    if isinstance(content, str):
        return escape(content)
    return "".join(map(_block, content)) if isinstance(content, list) else _block(content)


def _table(block: Table) -> str:
    labels = [*map(escape, block.columns), ""]
    rows = [[*map(_cell, row.cells), _buttons(row.actions, row.key)] for row in block.rows]
    used = [index for index in range(1, len(labels)) if any(row[index] for row in rows)]
    head = "".join(f"<th>{labels[index]}</th>" for index in (0, *used))
    body = ""
    for row in rows:
        # A narrow table has no head, so each cell carries its column's label.
        cells = [row[index] and f'<span class="am-column">{labels[index]}</span>{row[index]}' for index in used]
        body += f"<tr><th>{row[0]}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
    if block.compact:
        return body and f'<table class="am-listing am-compact"><tbody>{body}</tbody></table>'
    return body and f'<table class="am-listing"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


@cache
def _die(face: int, mark: Mark) -> str:
    return f'<span class="am-die am-{mark}">{face}</span>'


def _dice(block: Dice) -> str:
    dice = " ".join(starmap(_die, zip(block.faces, block.marks, strict=True)))
    if not block.label:
        return f'<p class="am-dice">{dice}</p>'
    outcome = f' <strong class="am-{block.outcome.tone}">{escape(block.outcome.text)}</strong>' if block.outcome else ""
    return f'<p class="am-dice am-side"><span class="am-label">{escape(block.label)}</span> {dice}{outcome}</p>'


def _sum(block: Sum) -> str:
    head = f"<strong>{escape(block.label)} {number(block.total)}</strong>"
    if not block.terms:
        return f'<p class="am-sum">{head}</p>'
    (first, first_label), *others = block.terms
    # A no-break space keeps each sign and number with its reason when the line wraps.
    terms = "".join([f" {'−' if value < 0 else '+'}\xa0{abs(value)}\xa0{label}" for value, label in others])
    return f'<p class="am-sum">{head} <span>= {number(first)}\xa0{escape(first_label + terms)}</span></p>'
