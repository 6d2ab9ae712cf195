"""Gathers a game's texts in a language, and turns a `Text` into a sentence.

Texts are in files named `<anything>.<language>.json` here, and `texts.<language>.json` in a
game's package. A language exists once it has a file here. Whatever it lacks is said in English.
"""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from controller.rules.catalogue import DEFAULT_GAME, box, boxes, text_files
from controller.rules.words import Text, Word

ENGLISH = "en"

_FOLDER = Path(__file__).parent
_BLANK = re.compile(r"\{([\w-]+)(?::([\w-]+))?\}")
_RACE_KEYS = ("race.", "refused.race.")

LANGUAGES = (
    ENGLISH,
    *sorted({file.suffixes[-2][1:] for file in _FOLDER.glob("[!.]*.*.json")} - {ENGLISH}),
)


def _read(files: Iterable[Path]) -> dict[str, str]:
    texts: dict[str, str] = {}
    for file in files:
        texts |= json.loads(file.read_text(encoding="utf-8"))
    return texts


def _shared(language: str) -> dict[str, str]:
    return _read(sorted(_FOLDER.glob(f"[!.]*.{language}.json")))


def language_names() -> dict[str, str]:
    """What each language calls itself, by its code."""
    return {code: _shared(code).get("language.name", code) for code in LANGUAGES}


def translated(game: str, language: str) -> dict[str, str]:
    """The templates that are written in `language`. The game's replace the shared ones."""
    # A game that has a race but no screens for it borrows the default game's, with their texts.
    lent = _read(text_files(box(DEFAULT_GAME), language)) if DEFAULT_GAME in boxes() else {}
    race = {key: text for key, text in lent.items() if key.startswith(_RACE_KEYS)}
    return race | _shared(language) | _read(text_files(box(game), language))


@cache
def catalogue(game: str, language: str) -> dict[str, str]:
    """Every template for a game, in `language` where there is one, and otherwise in English."""
    english = translated(game, ENGLISH)
    if language == ENGLISH:
        return english
    own = translated(game, language)
    forms = {key.removeprefix("form."): t for key, t in english.items() if key.startswith("form.")}
    missing = {}
    for key, template in english.items():
        base, _, suffix = key.rpartition(".")
        # A language leaves out the singulars and forms of names that its grammar does not need.
        is_inflection = suffix == "one" or (
            suffix in forms and base.startswith(("name.", "place."))
        )
        if key in own or (is_inflection and base in own):
            continue
        missing[key] = template
        if base == "name":
            # An English name takes English prepositions: "to the attic", not "till the attic".
            for form, pattern in forms.items():
                missing.setdefault(f"{key}.{form}", pattern.replace("{name}", template))
    return missing | own


class Wording:
    """`names` are players' and owners' own names for ids. They are never read as templates."""

    def __init__(
        self, game: str, language: str = "en", names: Mapping[str, str] | None = None
    ) -> None:
        self._texts = catalogue(game, language)
        self._names = names or {}

    def say(self, text: Text) -> str:
        template = self._texts.get(text.key, text.key)
        if text.args.get("count") == 1:
            template = self._texts.get(f"{text.key}.one", template)
        sentence = _BLANK.sub(lambda m: self._word(text.args.get(m[1], m[0]), m[2]), template)
        return sentence[:1].upper() + sentence[1:]

    def name(self, thing: str, form: str | None = None) -> str:
        """What an id is called, in a form such as `the` or `in`."""
        suffix = f".{form}" if form else ""
        seat, _, kind = thing.partition(".")
        if self._names.get(thing):
            name = self._names[thing]
        elif f"name.{thing}{suffix}" in self._texts:
            return self._texts[f"name.{thing}{suffix}"]
        elif kind and f"place.{kind}{suffix}" in self._texts:
            return self._texts[f"place.{kind}{suffix}"].replace("{seat}", self.name(seat))
        else:
            name = self.name(thing) if form else thing
        return self._texts.get(f"form.{form}", "{name}").replace("{name}", name)

    def _word(self, word: Word, form: str | None) -> str:
        if isinstance(word, int | float):
            return str(word)
        if isinstance(word, str):
            return self.name(word, form)
        *most, last = [self.name(each, form) for each in word] or [""]
        if not most:
            return last
        return self._texts["list.comma"].join(most) + self._texts["list.and"] + last
