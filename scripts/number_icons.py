"""Draw each status icon again with every count. Foundry shows an effect's image as a file, and has no counter."""

from pathlib import Path

ICONS = Path(__file__).resolve().parents[1] / "foundry_module" / "amyrith-bridge" / "icons"
COUNTS = {str(count): str(count) for count in range(1, 10)} | {"many": "9+"}
BADGE = (
    '<circle cx="22.5" cy="22.5" r="9" fill="#fff" stroke="#111"/>'
    '<text x="22.5" y="{baseline}" font-family="Arial,sans-serif" font-size="{size}" font-weight="700" '
    'text-anchor="middle" fill="#111">{count}</text></svg>'
)


def numbered_icons() -> dict[str, str]:
    icons = {}
    for icon in sorted(ICONS.glob("*.svg")):
        drawing = icon.read_text(encoding="utf-8")
        for name, count in COUNTS.items():
            size, baseline = (16, 28) if len(count) == 1 else (12, 27)
            badge = BADGE.format(count=count, size=size, baseline=baseline)
            icons[f"{icon.stem}-{name}.svg"] = drawing.replace("</svg>", badge)
    return icons


if __name__ == "__main__":
    (ICONS / "numbered").mkdir(exist_ok=True)
    for file, text in numbered_icons().items():
        (ICONS / "numbered" / file).write_text(text, encoding="utf-8")
