"""Options are declared once, as the fields of a pydantic class: type, default, range and help.

The checks on a user's values, the command line's flags and the config's schema all come from those fields.
"""

import os
import re
from collections.abc import Mapping
from types import NoneType
from typing import Annotated, Any, Literal, Self, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.fields import FieldInfo

from synsem.common.errors import SynsemError, unknown


def _from_powers(value: Any) -> Any:
    """YAML takes 2e6 for text, although users mean a number."""
    return float(value) if isinstance(value, str) and re.fullmatch(r"\d+(\.\d*)?[eE]\+?\d+", value) else value


Count = Annotated[int, BeforeValidator(_from_powers), Field(ge=1)]  # such as a number of words


def choices(field: FieldInfo) -> tuple[str, ...]:
    return get_args(field.annotation) if get_origin(field.annotation) is Literal else ()


def allowed(field: FieldInfo) -> str:
    """Describe the values that a field takes, as in "a whole number from 1 up". Empty if that is not simple."""
    if field.annotation is bool or choices(field):
        *others, last = choices(field) or ("true", "false")
        return f"{', '.join(others)} or {last}" if others else last
    if get_origin(field.annotation) is Union:
        kinds = [
            allowed(FieldInfo.from_annotation(kind)) for kind in get_args(field.annotation) if kind is not NoneType
        ]
        return ", or ".join(kinds) if len(kinds) > 1 and all(kinds) else ""
    if field.annotation not in (int, float):
        return ""
    limits = {name: getattr(rule, name) for rule in field.metadata for name in ("ge", "le") if hasattr(rule, name)}
    description = "a whole number" if field.annotation is int else "a number"
    if "ge" in limits:
        description += f" from {limits['ge']:g}"
    if "le" in limits:
        description += f" to {limits['le']:g}"
    elif "ge" in limits:
        description += " up"
    return description


def _fields_within(annotation: Any) -> dict[str, FieldInfo]:
    """The fields of the options class in a type such as `list[CorpusEntry]`, if it has one."""
    if hasattr(annotation, "model_fields"):
        return annotation.model_fields
    for argument in get_args(annotation):
        fields = _fields_within(argument)
        if fields:
            return fields
    return {}


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True)

    @classmethod
    def take(cls, keywords: dict[str, Any]) -> Self:
        """Remove this class's options from a function's keyword arguments, and check them."""
        own = {name: keywords.pop(name) for name in cls.model_fields if name in keywords}
        return cls.check({name: os.fspath(v) if isinstance(v, os.PathLike) else v for name, v in own.items()})

    @classmethod
    def check(cls, values: Mapping[str, Any], noun: str = "setting") -> Self:
        """Return the options with their defaults filled in, or raise an error that names the first bad value."""
        try:
            return cls.model_validate(values)
        except ValidationError as failure:
            errors = failure.errors()
        misspelt = [error for error in errors if error["type"] == "extra_forbidden"]  # these may cause the others
        error = (misspelt or errors)[0]
        *outer, name = (part for part in map(str, error["loc"]) if not part.startswith("constrained-"))  # a union's tag
        fields = cls.model_fields
        for part in outer:
            if part in fields:
                fields = _fields_within(fields[part].annotation) or fields
        place, given = ".".join([*outer, name]), error["input"]
        if error["type"] == "extra_forbidden":
            raise unknown(f"{noun} under {'.'.join(outer)}," if outer else noun, name, fields)
        if name in fields and choices(fields[name]):
            raise unknown(name, given, choices(fields[name]))
        if name in fields and allowed(fields[name]):
            raise SynsemError(f"The {noun} {place} must be {allowed(fields[name])}, not {given!r}.")
        raise SynsemError(f"The {noun} {place} is not valid: {error['msg']}. See config/README.md.")
