"""The one error that reaches a user."""

from typing import Any

from amyrith_protocol import ErrorCode

from .model import Character


class Refusal(Exception):
    """A request that changes nothing. It is worded later, from the message `error.<reason>` and `values`.

    `field` names the argument at fault. `retry` holds arguments that would get the command through, such as a
    corrected spelling or an overrule, so that a client can offer them as a button. Give a character itself as a
    value, and not its name: a player may have to read its alias.
    """

    def __init__(
        self,
        code: ErrorCode,
        reason: str,
        /,
        *,
        field: str | None = None,
        retry: dict[str, Any] | None = None,
        **values: object,
    ) -> None:
        super().__init__(code, reason, field)
        self.code: ErrorCode = code
        self.reason = reason
        self.field = field
        self.retry = retry
        self.characters = {key: value for key, value in values.items() if isinstance(value, Character)}
        self.values = values | {key: character.name for key, character in self.characters.items()}
