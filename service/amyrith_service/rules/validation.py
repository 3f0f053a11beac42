"""Pydantic's complaints as refusals that name the field, in the table's language."""

from typing import Any, TypeVar

from msgspec.json import encode
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from .names import nearly
from .refusal import Refusal
from .schema import STORED, Unfit

Model = TypeVar("Model", bound=BaseModel)

_REASONS = {
    "missing": "missing",
    "extra_forbidden": "unknown_field",
    "int_type": "not_integer",
    "int_from_float": "not_integer",
    "float_type": "not_number",
    "finite_number": "not_number",
    "string_type": "not_text",
    "bool_type": "not_boolean",
    "list_type": "not_list",
    "tuple_type": "not_list",
    "dict_type": "not_object",
    "model_type": "not_object",
    "literal_error": "not_choice",
    "greater_than_equal": "too_small",
    "greater_than": "not_above",
    "less_than_equal": "too_large",
    "string_too_short": "empty",
    "too_short": "too_few",
    "string_too_long": "text_too_long",
    "too_long": "too_many",
}


def validate(
    model: type[Model], data: Any, *, as_json: bytes | None = None, within: str = "", stored: bool = False
) -> Model:
    """Validate decoded JSON by JSON's rules, under which a list is a fine tuple."""
    try:
        return model.model_validate_json(as_json or encode(data), context=STORED if stored else None)
    except ValidationError as error:
        raise refusal_of(error, data, within, tuple(model.model_fields)) from None


def refusal_of(error: ValidationError, data: Any, within: str = "", known: tuple[str, ...] = ()) -> Refusal:
    # A misspelt name explains a missing one; of a union's branches, the one that got furthest was meant.
    problems = [(problem, _path(problem, data)) for problem in error.errors(include_url=False, include_input=False)]
    for problem, path in problems:
        if isinstance(unfit := problem.get("ctx", {}).get("error"), Unfit):
            unfit.refusal.field = ".".join(filter(None, [within, *path, unfit.refusal.field]))
            return unfit.refusal
    problem, path = max(problems, key=lambda pair: (len(pair[1]), pair[0]["type"] == "extra_forbidden"))
    field = ".".join(filter(None, [within, *path]))[:200] or "args"
    reason = _REASONS.get(problem["type"])
    if reason is None:
        return Refusal("invalid", "bad_value", field=field, why=problem["msg"].removeprefix("Value error, "))
    if reason == "unknown_field" and len(path) == 1 and (meant := nearly(path[0][:200], known)):
        return Refusal("invalid", "misspelt_field", field=field, meant=meant)
    context = {
        name: str(value).replace(" or ", ", ").removesuffix(".0") for name, value in problem.get("ctx", {}).items()
    }
    return Refusal("invalid", reason, field=field, retry=None, **context)


def _path(problem: ErrorDetails, data: Any) -> list[str]:
    """The location without the names of union branches, which are not in the data."""
    path = []
    for step in problem["loc"]:
        if (isinstance(data, dict) and step in data) or (isinstance(data, list) and isinstance(step, int)):
            data = data[step] if isinstance(data, dict) or int(step) < len(data) else None  # type: ignore[index]
            path.append(str(step))
    if problem["type"] == "missing":
        path.append(str(problem["loc"][-1]))
    return path
