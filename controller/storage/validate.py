"""Gives the values of a user's file their types, or says in plain words why it cannot."""

import re
from collections.abc import Iterable
from typing import TypeVar

import msgspec
from msgspec import inspect

from controller.rules.errors import BadInput
from controller.storage.files import match

T = TypeVar("T")

_SCALARS: dict[type[inspect.Type], type] = {
    inspect.IntType: int,
    inspect.FloatType: float,
    inspect.BoolType: bool,
    inspect.StrType: str,
}
_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list in [brackets]",
    "object": "a table",
}
_PHRASES = {
    r"Object contains unknown field": "There is no key",
    r"Object missing required field": "Add the key",
    r"Invalid enum value": "There is no choice",
    r"(?<=length )>=": "at least",
    r"(?<=length )<=": "at most",
    r">=": "of at least",
    r"<=": "of at most",
}


def convert(values: object, kind: type[T], name: str) -> T:
    """`values` from the file `name` as a `kind`, forgiving the spelling of keys and choices."""
    try:
        tidied = _tidy(values, inspect.type_info(kind), "")
        return msgspec.convert(tidied, kind, strict=False)
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from error
    except msgspec.ValidationError as error:
        raise BadInput(f"{name}: {reword(error)}") from error


def _tidy(value: object, kind: inspect.Type, at: str) -> object:
    if isinstance(kind, inspect.Metadata):
        return _tidy(value, kind.type, at)
    if isinstance(kind, inspect.UnionType):
        return _tidy(value, _branch(value, kind), at)
    if isinstance(value, dict):
        return _tidy_table(value, kind, at)
    if isinstance(kind, inspect.CollectionType):
        if not isinstance(value, list | tuple):
            raise BadInput(f"{at}: Expected {_KINDS['array']}.")
        return [_tidy(item, kind.item_type, f"{at}[{n}]") for n, item in enumerate(value)]
    if isinstance(value, str) and isinstance(kind, inspect.LiteralType):
        return _match_at(at, "choice", value, map(str, kind.values))
    return _check_scalar(value.strip() if isinstance(value, str) else value, kind, at)


def _branch(value: object, union: inspect.UnionType) -> inspect.Type:
    """The union's only member besides None, or Any if there is no single one."""
    members = [each for each in union.types if not isinstance(each, inspect.NoneType)]
    return members[0] if len(members) == 1 and value is not None else inspect.AnyType()


def _check_scalar(value: object, kind: inspect.Type, at: str) -> object:
    """Checked here, because msgspec's messages leave a mapping's keys out of the path."""
    if type(kind) not in _SCALARS:
        return value
    try:
        value = msgspec.convert(value, _SCALARS[type(kind)], strict=False)
    except msgspec.ValidationError as error:
        raise BadInput(f"{at}: {reword(error)}") from error
    low, high = getattr(kind, "ge", None), getattr(kind, "le", None)
    if low is not None and high is not None and not low <= value <= high:
        raise BadInput(f"{at} is {value}. Use a number from {low} to {high}.")
    return value


def _tidy_table(table: dict[str, object], kind: inspect.Type, at: str) -> object:
    if isinstance(kind, inspect.StructType):
        fields = {field.encode_name: field.type for field in kind.fields}
        keys = {key: _match_at(at, "key", key, fields) for key in table}
        for field in kind.fields:
            if field.required and field.encode_name not in keys.values():
                raise BadInput(f"{at or 'At the top'}: Add the key '{field.encode_name}'.")
    elif isinstance(kind, inspect.DictType):
        if isinstance(kind.key_type, inspect.LiteralType):
            choices = [str(each) for each in kind.key_type.values]
            keys = {key: _match_at(at, "key", key, choices) for key in table}
        else:
            keys = {key: key.strip() for key in table}
        fields = dict.fromkeys(keys.values(), kind.value_type)
    else:
        return table
    tidied: dict[str, object] = {}
    for written, key in keys.items():
        inner = f"{at}.{key}" if at else key
        if key in tidied:
            raise BadInput(f"{inner} is given twice, spelt in two ways. Remove one.")
        tidied[key] = _tidy(table[written], fields[key], inner)
    return tidied


def _match_at(at: str, what: str, name: str, known: Iterable[str]) -> str:
    try:
        return match(what, name, known)
    except BadInput as error:
        raise BadInput(f"{at}: {error}" if at else str(error)) from error


def reword(error: msgspec.ValidationError) -> str:
    """The key and what is wrong with it, without the names of Python's types."""
    complaint, _, at = str(error).partition(" - at ")
    complaint = re.sub(r"`(.+?)(?: \| null)?`", lambda m: _KINDS.get(m[1], f"'{m[1]}'"), complaint)
    for phrase, plainer in _PHRASES.items():
        complaint = re.sub(phrase, plainer, complaint)
    where = at.strip("`$.").replace("[...]", ".*")
    return f"{where}: {complaint}." if where else f"{complaint}."
