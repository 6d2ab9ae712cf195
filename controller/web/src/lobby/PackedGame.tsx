import { useState } from "preact/hooks";
import { BecomeHost } from "../host/BecomeHost";
import { HOST } from "../net";
import { AskingButton, Button } from "../ui/Button";
import { Players } from "../ui/Players";
import { useSession } from "../ui/session";

/** A game that was packed away, and the choice to go on with it or not. */
export function PackedGame({ seats }: { seats: readonly string[] }) {
  const { state, words, act } = useSession();
  const sender = state.host ? HOST : seats[0];
  const [claiming, setClaiming] = useState(false);
  return (
    <div class="lobby stack">
      <h2>{words.t("pages.packed")}</h2>
      <p class="quiet">{words.t("pages.packed.how")}</p>
      <Players />
      <Button
        kind="primary"
        icon="play"
        onClick={() => (sender ? act(sender, "continue") : setClaiming(true))}
      >
        {words.t("pages.continue")}
      </Button>
      {state.host ? (
        <AskingButton
          icon="close"
          label={words.t("pages.begin-anew")}
          question={words.t("pages.host.abandon.sure")}
          onSure={() => act(HOST, "abandon")}
        />
      ) : (
        <Button icon="key" onClick={() => setClaiming(true)}>
          {words.t("pages.begin-anew")}
        </Button>
      )}
      {claiming && !state.host && <BecomeHost onClose={() => setClaiming(false)} />}
    </div>
  );
}
