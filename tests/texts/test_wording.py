import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import controller
from controller.rules.catalogue import boxes
from controller.rules.words import say
from controller.texts import Wording, catalogue, translated

GAME = "finders-creepers"


def test_ids_take_the_form_that_the_sentence_asks_for():
    text = say("table.carry", piece="net", source="attic", target="casey.tray")
    assert Wording(GAME).say(text) == "Move the net from the attic to Casey's tray."


def test_a_players_name_is_never_read_as_a_template():
    wording = Wording(GAME, names={"casey": "{piece} {name}"})
    text = say("table.put", piece="net", target="casey.tray")
    assert wording.say(text) == "Put the net on {piece} {name}'s tray."


def test_a_list_is_joined_in_the_readers_language():
    text = say("table.joined", seat=("casey", "ruth", "diego"))
    assert Wording(GAME, "sv").say(text).startswith("Casey, Ruth och Diego ")


@pytest.mark.parametrize("game", boxes())
def test_both_languages_have_every_sentence(game):
    def sentences(language):
        forms = r"(name|place)\..*\.(the|a|in|from|to)|.*\.one"
        return {key for key in translated(game, language) if not re.fullmatch(forms, key)}

    assert sentences("en") == sentences("sv")


def test_a_new_language_is_only_a_new_file_and_falls_back_to_english(tmp_path):
    copy = tmp_path / "controller"
    shutil.copytree(Path(controller.__file__).parent, copy, ignore=shutil.ignore_patterns("web"))
    german = {"language.name": "Deutsch", "pages.seconds": "Sekunden: {count}"}
    (copy / "texts/pages.de.json").write_text(json.dumps(german))
    script = f"""
from controller.rules.words import say
from controller.texts import LANGUAGES, Wording, language_names
words = Wording("{GAME}", "de")
print(LANGUAGES, language_names()["de"])
print(words.say(say("pages.seconds", count=1)), words.say(say("pages.lacking", count=1)))
"""
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert said == "('en', 'de', 'sv') Deutsch\nSekunden: 1 Waiting for one more\n"


def test_every_sentence_that_the_core_says_is_in_the_catalogue():
    root = Path(controller.__file__).parent
    code = "".join(
        f.read_text() for part in ("referee", "table") for f in (root / part).glob("*.py")
    )
    keys = {*re.findall(r'say\("([\w.-]+)"', code)}
    keys |= {f"refused.{reason}" for reason in re.findall(r'Refused\("([\w-]+)"[,)](?! ")', code)}
    assert len(keys) > 30
    assert keys - catalogue(GAME, "en").keys() == set()
