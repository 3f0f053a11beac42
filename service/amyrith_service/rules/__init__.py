"""What every ruleset builds on. Nothing in here does I/O, reads a clock, or words a sentence."""

from .commands import Args, CharacterId, Command, Commands, CommandSpec, Name, Options, SheetArgs
from .model import Character, Entity, Note, Prompt, Result, Secrecy, Who
from .play import Play
from .refusal import Refusal

__all__ = [
    "Args",
    "Character",
    "CharacterId",
    "Command",
    "CommandSpec",
    "Commands",
    "Entity",
    "Name",
    "Note",
    "Options",
    "Play",
    "Prompt",
    "Refusal",
    "Result",
    "Secrecy",
    "SheetArgs",
    "Who",
]
