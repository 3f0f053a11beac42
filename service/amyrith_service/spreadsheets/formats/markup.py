"""What HTML tags do to the text of a wiki's or a Markdown table's cell."""

import re

from .rows import Look

_LOOKS: dict[str, dict[str, int]] = {
    **{tag: {"bold": True} for tag in ("b", "strong", "i", "em", "th")},
    **{tag: {"struck": True} for tag in ("s", "del", "strike")},
    "sup": {"shift": 1},
    "sub": {"shift": -1},
}
_STYLES = {r"line-through": "s", r"vertical-align:\s*super": "sup", r"font-weight:\s*bold": "b"}
BREAKS = frozenset(("br", "hr", "p", "div", "li", "dd", "dt", "td", "th"))
"""Tags that end a line, so that the texts around them are not joined."""
INLINE = frozenset((*_LOOKS, "a", "span", "font", "u", "small", "big", "code", "mark", "abbr", "ins"))


def look_within(look: Look, tag: str, style: str = "") -> Look:
    for each in (tag, *(like for pattern, like in _STYLES.items() if re.search(pattern, style, re.IGNORECASE))):
        look = look._replace(**_LOOKS.get(each, {}))  # type: ignore[arg-type]
    return look
