"""Plain line drawings under the names of Foundry's `icons/svg/*.svg`."""

D20 = "M12 2l9 5v10l-9 5l-9-5V7zM12 7l5 9H7z"
DROP = "M12 3C8 9 6 12 6 15a6 6 0 0 0 12 0c0-3-2-6-6-12z"
EYE = "M2 12q10-12 20 0q-10 12-20 0zM10 12a2 2 0 1 0 4 0a2 2 0 1 0-4 0"
RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0"
SHIELD = "M12 3l8 3c0 8-3 12-8 15c-5-3-8-7-8-15z"
STRIKE = "M4 20L20 4"
TRIANGLE = "M12 3l10 18H2z"

SHAPES = {
    "acid": "M9 3h6M10 3v6l-6 12h16L14 9V3M7 16h10",
    "aura": RING + "M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "biohazard": RING + "M12 12V5M12 12l6 4M12 12l-6 4",
    "blind": EYE + STRIKE,
    "blood": DROP,
    "bones": "M5 5l14 14M19 5L5 19M3 6l3-3M18 3l3 3M3 18l3 3M18 21l3-3",
    "book": "M12 6Q8 3 3 5v14q5-2 9 1q4-3 9-1V5q-5-2-9 1v14",
    "combat": "M4 4l15 15M20 4L5 19M14 19l5-5M5 14l5 5",
    "d20": D20,
    "d20-highlight": D20,
    "daze": "M12 12a2 2 0 1 1 3 2a5 5 0 1 1 0-8a8 8 0 0 1 3 12",
    "deaf": "M7 9a5 5 0 0 1 10 0c0 5-4 5-4 9a3 3 0 0 1-6 0" + STRIKE,
    "degen": RING + "M8 12h8",
    "dice-target": RING + "M12 1v6M12 17v6M1 12h6M17 12h6",
    "downgrade": "M5 6l7 6l7-6M5 13l7 6l7-6",
    "eye": EYE,
    "falling": "M12 3v12M7 11l5 5l5-5M4 21h16",
    "fire": "M12 2c1 6 7 8 7 13a7 7 0 0 1-14 0c0-3 2-4 3-7l2 3c2-3 2-6 2-9z",
    "frozen": "M12 2v20M3 7l18 10M21 7L3 17M9 4l3 2l3-2M9 20l3-2l3 2",
    "hazard": TRIANGLE + "M12 10v5M12 18v.1",
    "heal": "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
    "invisible": "M5 21V10a7 7 0 0 1 14 0v11l-4-3l-3 3l-3-3z",
    "item-bag": "M9 3h6l-1 4c8 6 7 14-2 14S2 13 10 7z",
    "lightning": "M14 2L5 14h6l-1 8l9-12h-6z",
    "mystery-man": "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M5 20a7 6 0 0 1 14 0",
    "net": "M3 8h18M3 16h18M8 3v18M16 3v18",
    "paralysis": RING + "M10 8v8M14 8v8",
    "poison": DROP + "M10 13l4 4M14 13l-4 4",
    "regen": RING + "M8 12h8M12 8v8",
    "shield": SHIELD,
    "silenced": "M3 5h18v11H10l-5 4v-4H3z" + STRIKE,
    "skull": "M8 21v-4a8 8 0 1 1 8 0v4zM9 10v2M15 10v2M12 18v3",
    "sleep": "M4 11h8l-8 9h8M14 4h6l-6 7h6",
    "sword": "M20 4L5 19M5 13l6 6",
    "terror": RING + "M9 8v2M15 8v2M10 16a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
    "unconscious": RING + "M7 10h3M14 10h3M9 16h6",
    "upgrade": "M5 18l7-6l7 6M5 11l7-6l7 6",
}


def svg(name):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" width="512" height="512" fill="none" '
        'stroke="#fff" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">'
        f'<path d="{SHAPES[name]}"/></svg>'
    )
