"""The results in words."""

from .checks import deck

__all__ = ["deck"]
