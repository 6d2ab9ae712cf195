"""Removes the credentials from a config, even one that is misspelt or is not valid TOML.

A value is shown only if its key is known to be harmless, so a mistake hides too much and never too
little.
"""

import re
from collections.abc import Mapping

from msgspec import inspect

from controller.config.schema import Config
from controller.storage import files

HIDDEN = "***"

_CREDENTIAL = re.compile(r"pin|notify|.*password.*")
_SECTION = re.compile(r"\s*\[[\w. \"-]+\]")
_KEY = re.compile(r"\s*[\w.\"-]+\s*=")


def redacted(values: Mapping[str, object]) -> object:
    return _shown(values, inspect.type_info(Config))


def outline(text: str) -> str:
    """The file with every value hidden. Lines keep their numbers, to match an error message."""
    return "\n".join(map(_outlined, text.split("\n")))


def _outlined(line: str) -> str:
    if section := _SECTION.match(line):
        return section[0]
    if key := _KEY.match(line):
        return f"{key[0]} {HIDDEN}"
    return "#" if line.lstrip().startswith("#") else line.strip() and HIDDEN


def _shown(value: object, kind: inspect.Type | None) -> object:
    """`kind` is None for a value that is not to be shown."""
    if isinstance(kind, inspect.Metadata):
        return _shown(value, kind.type)
    if isinstance(kind, inspect.UnionType):
        return _shown(value, next(t for t in kind.types if not isinstance(t, inspect.NoneType)))
    if isinstance(value, Mapping):
        return {
            _without_credentials(key): _shown(each, _kind_of(key, kind))
            for key, each in value.items()
        }
    if isinstance(value, list) and isinstance(kind, inspect.CollectionType):
        return [_shown(each, kind.item_type) for each in value]
    if kind is None or isinstance(kind, inspect.StructType | inspect.DictType):
        return HIDDEN
    if isinstance(value, str):
        return _without_credentials(value)
    return value if isinstance(value, int | float) else HIDDEN


def _kind_of(key: str, table: inspect.Type | None) -> inspect.Type | None:
    if _CREDENTIAL.fullmatch(files.plain(key)):
        return None
    if isinstance(table, inspect.StructType):
        return {files.plain(f.encode_name): f.type for f in table.fields}.get(files.plain(key))
    return table.value_type if isinstance(table, inspect.DictType) else None


def _without_credentials(text: str) -> str:
    """Of a URL only the scheme and the host, since any other part may be a credential."""
    scheme, mark, rest = text.partition("://")
    if mark and scheme.lower() not in ("mqtt", "mqtts", "http", "https"):
        return f"{scheme}://{HIDDEN}"
    _, at, host = (rest if mark else text).rpartition("@")
    if mark:
        host = re.sub(r"([/?#]).+", rf"\1{HIDDEN}", host)
    return (scheme + mark if mark else "") + (f"{HIDDEN}@" if at else "") + host
