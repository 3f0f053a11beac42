"""What a table holds of things and money, and which commands may change that."""

import json
from collections import Counter
from itertools import product

from msgspec import to_builtins

KINDS = ("items", "weapons", "armor")
# What may differ between two states of one thing.
PASSING = {"id", "name", "count", "equipped", "poison", "doses"}

# These bring things or money into the world, or take them out, as their sender likes.
FREE = {"character.put", "character.restore", "character.remove", "character.spawn", "character.duplicate"}
FREE |= {"encounter.place", "character.create", "stash.restore"}
TAKING_BACK = {"undo", "retract", "combat.back", "combat.round"}
# These change what things are like, and not how many there are.
RESHAPING = {"character.edit", "library.put", "gear.renew", "effect.remove"}


def holders(items):
    """Whatever holds things and money."""
    sheets = [getattr(character, "sheet", {}) for character in items["character"].values()]
    return to_builtins([*sheets, *items.get("stash", {}).values()])


def counts(sheets):
    total = Counter(money=sum(sheet.get("money") or 0 for sheet in sheets))
    for kind in KINDS:
        total[kind] = sum(thing.get("count", 1) for sheet in sheets for thing in sheet.get(kind) or ())
    return total


def likes(sheets):
    """How many there are of each sort of thing."""
    total = Counter()
    for sheet, kind in product(sheets, KINDS):
        for thing in sheet.get(kind, ()):
            sort = json.dumps({name: thing[name] for name in thing.keys() - PASSING}, sort_keys=True)
            total[kind, sort] += thing.get("count", 1)
    return total


def expected_changes(step):
    """The changes to `counts` of which the step must have made one. None if it is free."""
    args = step.args
    match step.command:
        case "money.add":
            return [{"money": args["amount"]}]
        case "gear.use":
            return [{"items": -1}]
        case "attack":
            return [{}, {"items": -1}]
        case "gear.add" if args.get("count"):
            return [{}] + [{kind: args["count"]} for kind in KINDS]
        case "gear.remove" if args.get("count"):
            return [{}] + [{kind: -args["count"]} for kind in KINDS]
        case "gear.add" | "gear.remove":
            return None
        case "stash.add" | "stash.remove":
            return _expected_of_stash(step)
        case "gear.buy" | "gear.sell":
            return _expected_of_trade(step)
        case "character.edit":
            return _expected_of_edit(args)
    return None if step.command in FREE | TAKING_BACK else [{}]


def _expected_of_stash(step):
    """As many come or go as its card says."""
    count = (step.event["result"]["thing"] or {"count": 0})["count"]
    assert step.args.get("count") in (None, count) or not step.args.get("name")
    sign, money = 1 if step.command == "stash.add" else -1, step.args.get("money", 0)
    return [{key: n for key, n in {kind: sign * count, "money": money}.items() if n} for kind in KINDS]


def _expected_of_trade(step):
    """What came or went is worth the money, by the prices of the things themselves."""
    before, after = (likes(holders(items)) for items in (step.items_before, step.items_after))
    is_bought = step.command == "gear.buy"
    [((kind, sort), count)] = (after - before if is_bought else before - after).items()
    worth = json.loads(sort)["price"] * count
    if is_bought:
        return [{kind: step.args.get("count", 1), "money": -worth}]
    percent = step.state_before["settings"]["options"].get("sell_percent", 50)
    return [{kind: -(step.args.get("count") or count), "money": worth * percent // 100}]


def _expected_of_edit(args):
    """What its author added counts, and no more, whatever has happened since they looked."""
    if not args.get("base"):
        return None
    new, old = counts([args["patch"]]), counts([args["base"]])
    added = {kind: new[kind] - old[kind] for kind in new}
    # A row that is removed goes with all that it holds by now.
    return [added, {}] if min(added.values()) >= 0 else None
