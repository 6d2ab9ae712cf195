from controller.referee.draft import Draft, DraftAction
from controller.rules.errors import Refused
from controller.rules.play import Action, Step, Weight

WALK, SIGH, GASP = (DraftAction(Action("casey", verb), "tap") for verb in ("walk", "sigh", "gasp"))


class Game:
    """Its state is the verbs so far. One can gasp only after a walk."""

    def weight(self, action):
        return Weight.DRAFT if action.verb == "walk" else Weight.ASIDE

    def apply(self, state, action):
        if action.verb == "gasp" and "walk" not in state:
            raise Refused("not-now")
        return Step((*state, action.verb))


def test_an_aside_slips_under_the_draft_and_leaves_it_open():
    draft = Draft(Game(), (), [WALK])
    assert draft.take(SIGH)[1] == (SIGH,)
    assert (draft.open_actions, draft.state) == ([WALK], ("sigh", "walk"))


def test_an_aside_that_rests_on_the_draft_commits_it():
    draft = Draft(Game(), (), [WALK])
    assert draft.take(GASP)[1] == (WALK, GASP)
    assert (draft.open_actions, draft.state) == ([], ("walk", "gasp"))
