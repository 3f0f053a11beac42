"""The bodies of HTTP requests."""

from typing import Annotated, Any

from pydantic import Field

from .frames import Label, Language, Request, Role


class NewTable(Request):
    name: Label
    ruleset: Label = "amyrith"
    language: Language = "de"
    options: dict[str, Any] = Field(default_factory=dict)


class NewCopy(Request):
    name: Label
    label: Label | None = None


class NewKey(Request):
    role: Role
    user: Label | None = None
    label: Label | None = None


class NewCode(Request):
    role: Role = "gm"
    user: Label | None = None
    # A program asks by itself, so a user whose key was revoked is refused.
    automatic: bool = False


class NewInvitation(Request):
    days: Annotated[int, Field(ge=1, le=365)] = 14


class Pairing(Request):
    code: Label
    label: Label | None = None
