"""When a level is due. Spending experience does not put it off."""

from msgspec.structs import replace

from ..args import AmyrithPlay
from .model import Figure


def progress(figure: Figure) -> int:
    """The experience gained towards the next level."""
    return max(figure.sheet.xp + figure.xp_offset, 0)


def is_level_due(play: AmyrithPlay, figure: Figure) -> bool:
    return 0 < play.options.xp_per_level <= progress(figure)


def after_levels(play: AmyrithPlay, figure: Figure, levels: int) -> Figure:
    """Neither a level that comes early nor XP that an edit takes away leave a debt."""
    used = min(max(levels, 0) * play.options.xp_per_level, progress(figure))
    return replace(figure, xp_offset=max(figure.xp_offset - used, -figure.sheet.xp))
