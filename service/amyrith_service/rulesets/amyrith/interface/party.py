"""The party between fights: its windows, the stash and the shop."""

from ....interface import Click, Form, Interface, Party, Pick, Refill, RowAction, Unasked, Window

_STARTS = Party(starts=True)
_MOVING = Form(main=["name", "count", "money"], controls={"category": Unasked()}, on_card=True)

PART = Interface(
    windows=[
        Window("scene", place="strip", follows=["clocks.time", "items.scene:"]),
        Window("party", place="button", icon="party"),
        Window("stash", place="button", icon="bag"),
        Window("shop", place="button", icon="coins"),
    ],
    forms={
        "stash": Form(main=["character"], controls={"character": _STARTS}),
        "stash.loot": Form("gear", target="targets"),
        "stash.put": _MOVING,
        "stash.take": _MOVING,
        "stash.add": Form(
            "gm",
            main=["category", "name", "count", "money"],
            start={"category": "item"},
            controls={"name": Pick("library", library="$category")},
        ),
        "stash.remove": Form(main=["count"], controls={"category": Unasked()}, on_card=True),
        "stash.split": Form("gm", controls={"characters": _STARTS}),
        "stash.restore": Form(hidden=["money", "weapons", "armor", "items"]),
        "shop": Form(main=["character", "category", "search", "count"], controls={"character": _STARTS}),
        "shop.set": Form(on_card=True),
        "gear.buy": Form(main=["count"], on_card=True),
        "gear.sell": Form(main=["count"], controls={"category": Unasked()}),
    },
    refills=[
        Refill("scene", "scene.set", {"weather": "clear", "light": "day", "extreme": False}),
        Refill("stash", "stash.restore", {}),
        Refill("shop", "shop.set", {"open": True}),
    ],
    buy=RowAction(
        "shop",
        Click("shop", {"character": "$to", "category": "$category", "search": "$name"}),
        when={"price": True},
    ),
)
