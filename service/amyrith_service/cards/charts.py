"""Charts as SVG. It needs no inline styles, which the console's security policy forbids."""

from collections.abc import Callable, Iterable

from .blocks import Chart, Split

WIDTH, HEIGHT = 440, 130
LEFT, RIGHT, TOP, BOTTOM = 44, 428, 8, 110


def split(block: Split, escape: Callable[[str], str]) -> str:
    rects, start = "", 0.0
    for share, tone, _ in block.parts:
        rects += f'<rect class="am-{tone}" x="{start:.2%}" width="{share:.2%}" height="100%"></rect>'
        start += share
    legend = _legend(((tone, label) for _, tone, label in block.parts), escape)
    return f'<div class="am-shares"><svg>{rects}</svg>{legend}</div>'


def chart(block: Chart, escape: Callable[[str], str]) -> str:
    least, span = block.xs[0], block.xs[-1] - block.xs[0]
    xs = [round(LEFT + (RIGHT - LEFT) * (x - least) / span) for x in block.xs]

    def y_of(share: float) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * share:.1f}"

    def points(shares: Iterable[float]) -> list[str]:
        return [f"{x},{y_of(share)}" for x, share in zip(xs, shares, strict=True)]

    drawn = ""
    for share in (0, 0.5, 1):
        drawn += f'<polyline points="{LEFT},{y_of(share)} {RIGHT},{y_of(share)}"></polyline>'
        drawn += f'<text class="am-scale" x="{LEFT - 8}" y="{y_of(share)}">{share * 100:g}\xa0%</text>'
    for x, value in zip(xs, block.xs, strict=True):
        now = ' class="am-now"' if value == block.marked else ""
        drawn += now and f'<polyline{now} points="{x},{TOP} {x},{BOTTOM}"></polyline>'
        drawn += f'<text{now} x="{x}" y="{BOTTOM + 12}">{value}</text>'
    for line in block.lines:
        values, lows, highs = map(points, zip(*line.points, strict=True))
        drawn += f'<polygon class="am-{line.tone}" points="{" ".join([*lows, *reversed(highs)])}"></polygon>'
        drawn += f'<polyline class="am-line am-{line.tone}" points="{" ".join(values)}"></polyline>'
    legend = _legend(((line.tone, line.label) for line in block.lines), escape)
    svg = f'<svg viewBox="0 0 {WIDTH} {HEIGHT}">{drawn}</svg>'
    return f'<div class="am-chart"><strong>{escape(block.title)}</strong>{svg}{legend}</div>'


def _legend(keys: Iterable[tuple[str, str]], escape: Callable[[str], str]) -> str:
    spans = " ".join(f'<span class="am-{tone}">{escape(label)}</span>' for tone, label in keys)
    return f'<p class="am-legend">{spans}</p>'
