import type { Send } from "../games/contract";
import type { TableState } from "../net";
import { Button } from "./Button";
import { choiceAttributes } from "./Choices";
import { Icon, type IconName } from "./Icon";
import { Picture } from "./Picture";
import { useSession } from "./session";
import { useSimulator } from "./simulator";

const ICONS: Record<TableState, IconName> = {
  fault: "warn",
  asking: "help",
  chore: "hand",
  waiting: "wait",
  ready: "check",
};

/** What the table wants done with the pieces. It has buttons where `send` can answer it. */
export function Guidance({ send }: { send?: Send }) {
  const { view, words } = useSession();
  const { state, text, why, piece, places, excusable, more } = view.guidance;
  // On a simulated table, Deal is the main button, so "It is all there" must not look like it.
  const beforeDeal = useSimulator() && view.stage === "dealing";
  // Simulated readers miss nothing, so a piece that they do not see really is missing.
  const isUndealt = beforeDeal && places.some((place) => !view.blind.includes(place));
  const options = isUndealt ? [] : view.guidance.options;
  if (!text) return null;
  return (
    <section class={`guidance ${state}`} aria-label={words.t(`pages.standing.${state}`)}>
      <div class="row" aria-live="polite">
        <Icon name={ICONS[state]} />
        <p>
          {why && <span class="why">{words.say(why)} </span>}
          {words.say(text)}
          {more > 0 && <span class="quiet"> {words.t("pages.more-fixes", { count: more })}</span>}
        </p>
        {piece && <Picture id={piece} />}
      </div>
      {send && (options.length > 0 || excusable) && (
        <div class="answers">
          {options.map(({ id, text }, index) => (
            <Button
              kind={beforeDeal ? "quiet" : index === 0 ? "primary" : "plain"}
              onClick={() => send("confirm", id)}
              {...choiceAttributes({ verb: "confirm", args: [id] })}
            >
              {words.say(text)}
            </Button>
          ))}
          {excusable && (
            <Button icon="check" onClick={() => send("still-there")} data-verb="still-there">
              {words.t("pages.still-there")}
            </Button>
          )}
        </div>
      )}
    </section>
  );
}

/** Why play stands still, if it does. */
export function Hold({ onResume }: { onResume?: () => void }) {
  const { view, words } = useSession();
  return (
    view.hold && (
      <section class="guidance hold" role="status">
        <div class="row">
          <Icon name="pause" />
          <p>{words.say(view.hold)}</p>
          {onResume && (
            <Button kind="primary" icon="play" onClick={onResume}>
              {words.t("pages.host.resume")}
            </Button>
          )}
        </div>
      </section>
    )
  );
}
