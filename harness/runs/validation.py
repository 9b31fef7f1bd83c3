"""Check the types and ranges of values read from a saved run."""

from typing import Any, TypeVar

T = TypeVar("T")


def require_type(value: object, expected_type: type[T], field_name: str) -> T:
    """Return `value`, or raise ValueError unless its type is exactly `expected_type`."""
    if type(value) is not expected_type:
        raise ValueError(f"{field_name} must be of type {expected_type.__name__}, got {value!r:.40}")
    return value


def require_optional(value: object, expected_type: type[T], field_name: str) -> T | None:
    return None if value is None else require_type(value, expected_type, field_name)


def require_strings(values: Any, field_name: str) -> tuple[str, ...]:
    if not set(map(type, require_type(values, list, field_name))) <= {str}:
        raise ValueError(f"{field_name} must be a list of strings, got {values!r:.40}")
    return tuple(values)


def require_index(value: object, length: int, field_name: str) -> int:
    """Return `value`, or raise ValueError unless it is an integer in [0, `length`)."""
    index = require_type(value, int, field_name)
    if not 0 <= index < length:
        raise ValueError(f"{field_name} {index} is outside the range [0, {length})")
    return index
