"""What the tests of both d10 rulesets share."""

import html
import re

import pytest

from tests.support.local import Refused


def text_of(card):
    """A card, prompt or preview as it reads."""
    markup = card if isinstance(card, str) else card["html"]
    words = re.sub(r"<[^>]+>", "", re.sub(r"</(p|header|th|td)>", " ", markup))
    return " ".join(html.unescape(words).split())


def refusal(table, command, /, **args):
    """The refusal of a command, which must have changed nothing."""
    before = table.items, len(table.log)
    with pytest.raises(Refused) as caught:
        table.do(command, **args)
    assert (table.items, len(table.log)) == before
    return caught.value


def press(table, action, **more):
    return table.do(action["command"], action["args"], **more)


def part(mapping, *keys):
    return tuple(mapping.get(key) for key in keys)
