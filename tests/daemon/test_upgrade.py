"""A data folder that the first release left in mid-game plays on.

In the sample, Casey has scanned and has an open walk to the parlour. Ruth's figurine was moved
during a pause, and is being guided back to the gate.
"""

import json
import shutil
from pathlib import Path

from tests.daemon.visitors import visiting

SAMPLES = Path(__file__).parents[1] / "samples"
EXPECTED = json.loads((SAMPLES / "data-folder-1.expected.json").read_text())


async def test_the_game_its_draft_its_chore_and_a_phones_key_all_carry_over(start_daemon, tmp_path):
    shutil.copytree(SAMPLES / "data-folder-1", tmp_path / "data")
    async with visiting(start_daemon()) as visitor:
        await visitor.until(lambda view: view["guidance"]["state"] == "chore")
        view = visitor.view
        assert (view["play"]["hunters"], view["players"][0]["name"]) == (EXPECTED["hunters"], "Åsa")
        assert (view["guidance"]["source"], view["guidance"]["target"]) == ("hallway", "gate")
        await visitor.move("ruth", "gate")
        await visitor.until(lambda view: view["guidance"]["state"] == "ready")
        casey = await visitor.phone(EXPECTED["ticket"])
        assert await casey.tap("take-back") is None
        await visitor.until(lambda view: view["guidance"]["target"] == "cellar")
        await visitor.move("casey", "cellar")
        await visitor.until(lambda view: view["guidance"]["state"] == "ready")
        assert await casey.tap("end-turn") is None
        await visitor.until(lambda view: any(n["event"]["cue"] == "dice" for n in view["notices"]))
