"""The one error that reaches a user."""

from typing import Any

from amyrith_protocol import ErrorCode


class Refusal(Exception):
    """A request that changes nothing. It is worded later, from the message `error.<reason>` and `values`.

    `field` names the argument at fault. `retry` holds arguments that would get the command through, such as a
    corrected spelling or an overrule, so that a client can offer them as a button.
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
        super().__init__(code, reason, field, values)
        self.code: ErrorCode = code
        self.reason = reason
        self.field = field
        self.retry = retry
        self.values = values
