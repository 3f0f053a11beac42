"""Cards as HTML. All text passes through `escape`."""

import re
from functools import lru_cache

from .blocks import Block, Card, Dice, Heading, Rows, Sum, Text, Verdict
from .words import Words, number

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


def render(card: Card, words: Words, footnote: str = "") -> str:
    who = f'<span class="am-who">{escape(words.name(card.who))}</span> ' if card.who else ""
    body = "".join([_block(block) for block in card.blocks])
    foot = f"<footer>{escape(footnote)}</footer>" if footnote else ""
    return f'<div class="am-card"><header>{who}<strong>{escape(card.title)}</strong></header>{body}{foot}</div>'


def _block(block: Block) -> str:
    if type(block) is Text:
        return f'<p class="am-{block.tone}">{escape(block.text)}</p>'
    if type(block) is Sum:
        return _sum(block)
    if type(block) is Dice:
        pairs = zip(block.faces, block.marks, strict=True)
        dice = " ".join([f'<span class="am-die am-{mark}">{face}</span>' for face, mark in pairs])
        return f'<p class="am-dice">{dice}</p>'
    if type(block) is Verdict:
        detail = f" <span>{escape(block.detail)}</span>" if block.detail else ""
        return f'<p class="am-verdict am-{block.tone}"><strong>{escape(block.text)}</strong>{detail}</p>'
    if type(block) is Heading:
        return f'<p class="am-heading">{escape(block.text)}</p>'
    assert type(block) is Rows
    rows = "".join([f"<tr><th>{escape(label)}</th><td>{escape(value)}</td></tr>" for label, value in block.rows])
    return f'<table class="am-rows">{rows}</table>'


def _sum(block: Sum) -> str:
    head = f"<strong>{escape(block.label)} {number(block.total)}</strong>"
    if not block.terms:
        return f'<p class="am-sum">{head}</p>'
    (first, first_label), *others = block.terms
    # A no-break space keeps each sign and number with its reason when the line wraps.
    terms = "".join([f" {'−' if value < 0 else '+'}\xa0{abs(value)}\xa0{label}" for value, label in others])
    return f'<p class="am-sum">{head} <span>= {number(first)}\xa0{escape(first_label + terms)}</span></p>'
