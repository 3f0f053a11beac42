"""One definition for a value that is stored, shown and taken as an argument.

A struct's annotations carry pydantic's bounds, which msgspec passes over: loading trusts the store, and arguments are
checked. A field with a default is left out of the stored form while it has that default. One that says
`Field(default=…)` in its annotation instead is always written, and still optional as an argument.
"""

from collections.abc import Callable, Collection
from functools import cache
from typing import Annotated, Any, TypeVar

from msgspec import NODEFAULT, Struct, to_builtins
from msgspec.structs import FieldInfo, fields
from pydantic import AfterValidator, Field, GetCoreSchemaHandler, PlainSerializer, ValidationInfo, create_model
from pydantic_core import CoreSchema

from .commands import Args
from .refusal import Refusal

AnyArgs = TypeVar("AnyArgs", bound=Args)
AnyStruct = TypeVar("AnyStruct", bound=Struct)

STORED = "stored"
"""The validation context for values that a table had stored."""


class Unfit(ValueError):
    """Carries a refusal through pydantic, which adds where in the arguments it arose."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.reason)
        self.refusal = refusal


class Schema(Struct, frozen=True, omit_defaults=True):
    """As the type of an argument, it is checked like `Args` and arrives as itself."""

    def verify(self) -> None:
        """Raise a `Refusal` for what no single field's bounds can say. Its `field` is a path within this value."""

    def verify_notation(self, stored: bool) -> None:
        """The same for a text that is read when it is used. If it was `stored`, older rules may have let it in."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        def build(args: Args, info: ValidationInfo) -> Schema:
            try:
                built = from_args(cls, args)
                built.verify_notation(info.context == STORED)
                return built
            except Refusal as refusal:
                raise Unfit(refusal) from None

        return handler.generate_schema(Annotated[_args_of(cls), AfterValidator(build), PlainSerializer(_dump)])


def with_fields(struct: type[Struct], *, without: Collection[str] = ()) -> Callable[[type[AnyArgs]], type[AnyArgs]]:
    """Add a struct's fields to a command's arguments, side by side with their own."""

    def extend(args: type[AnyArgs]) -> type[AnyArgs]:
        added: dict[str, Any] = {field.name: _argument(field) for field in fields(struct) if field.name not in without}
        return create_model(args.__name__, __base__=args, __doc__=args.__doc__, **added)

    return extend


def from_args(struct: type[AnyStruct], args: Args, **others: Any) -> AnyStruct:
    """The struct with its fields from `args`; those in `others` take their place."""
    given = vars(args)
    built = struct(**{name: given[name] for name in struct.__struct_fields__ if name in given} | others)
    if isinstance(built, Schema):
        built.verify()
    return built


@cache
def _args_of(struct: type[Struct]) -> type[Args]:
    return with_fields(struct)(create_model(struct.__name__, __base__=Args, __doc__=struct.__doc__))


def _argument(field: FieldInfo) -> object:
    kind = field.type if field.encode_name == field.name else Annotated[field.type, Field(alias=field.encode_name)]
    if field.required:
        return kind
    return kind, field.default_factory() if field.default is NODEFAULT else field.default


def _dump(value: Schema) -> Any:
    return to_builtins(value)
