"""From the bytes of a file that a person saved to its text."""

from typing import NamedTuple

from bs4 import UnicodeDammit

CODE_PAGE = "windows-1252"
# UTF-16 is known by its byte-order mark.
ENCODINGS = ("utf-8", CODE_PAGE, "utf-16le", "utf-16be")


class Decoded(NamedTuple):
    text: str
    encoding: str | None


def decode(content: bytes) -> Decoded | None:
    """None if the file is no text in one of the `ENCODINGS`."""
    read = UnicodeDammit(content, user_encodings=["utf-8", CODE_PAGE])
    text = read.unicode_markup or ""
    # UTF-16 that is cut off, or lacks its mark, comes out with a zero beside its first letter.
    if text and (read.original_encoding not in ENCODINGS or read.contains_replacement_characters or "\0" in text[:2]):
        return None
    return Decoded(text, read.original_encoding)
