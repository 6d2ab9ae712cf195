// The board as it stood, the words for what happened, and the controls.
import { Button, IconButton, Switch } from "../ui/Button";
import { Avatar, Picture, useSeatColour } from "../ui/Picture";
import { SessionContext, useSession, useWords } from "../ui/session";
import type { Playback } from "./playback";
import type { Frame } from "./recap";
import { UncoveredBoard } from "./UncoveredBoard";

interface Props {
  frames: readonly Frame[];
  playback: Playback;
}

export function Replay({ frames, playback, onDone }: Props & { onDone(): void }) {
  const session = useSession();
  const { t } = session.words;
  const { at, playing, hurrying, seek } = playback;
  const frame = frames[at]!;
  const isEnd = at === frames.length - 1;
  // The game's own components draw the past just as they drew it at the time.
  const { turn, turn_number, play } = frame;
  const view = { ...session.view, turn, turn_number, play, glows: {} };
  const past = { ...session, view, scene: { ...session.scene, view, play } };
  return (
    <SessionContext.Provider value={past}>
      <div class="recap-replay" data-frame={at}>
        <UncoveredBoard frame={frame} hurrying={hurrying} />
        <div class="recap-side">
          <Caption frames={frames} playback={playback} />
          <Standings />
          <Timeline frames={frames} playback={playback} />
          <div class="recap-controls">
            <IconButton icon="back" label={t("recap.back")} onClick={() => seek(at - 1)} />
            {isEnd ? (
              <Button kind="primary" icon="flag" onClick={onDone}>
                {t("recap.honours")}
              </Button>
            ) : (
              <Button kind="primary" icon={playing ? "pause" : "play"} onClick={playback.toggle}>
                {t(playing ? "recap.pause" : "recap.play")}
              </Button>
            )}
            <IconButton
              icon={isEnd ? "undo" : "next"}
              label={t(isEnd ? "recap.again" : "recap.forward")}
              onClick={isEnd ? playback.toggle : () => seek(at + 1)}
            />
          </div>
          <Switch
            label={t("recap.every-move")}
            on={playback.everyMove}
            onChange={playback.setEveryMove}
          />
        </div>
      </div>
    </SessionContext.Provider>
  );
}

function Caption({ frames, playback: { at, playing, hurrying } }: Props) {
  const { page, words } = useSession();
  const { turn, turn_number: number, events, remarks } = frames[at]!;
  const last = frames[frames.length - 1]!.turn_number;
  return (
    <div class="recap-caption card" tabIndex={0} aria-live={playing ? "off" : "polite"}>
      <div class="recap-told">
        {turn ? <Avatar seat={turn} size={38} /> : <Picture id={page.emblem ?? "logo"} size={44} />}
        <p>
          <small>{turn ? words.t("recap.turn", { number, last }) : words.t("recap.title")}</small>
          {!turn
            ? words.t("recap.opening")
            : hurrying
              ? words.t("recap.hurrying")
              : events.map(({ text }) => words.say(text)).join(" ")}
        </p>
      </div>
      {!hurrying &&
        remarks.map(({ text, thing }) => (
          <p key={`${at} ${text.key}`} class="recap-remark">
            <Picture id={thing} size={34} />
            {words.say(text)}
          </p>
        ))}
    </div>
  );
}

/** What each player held. Only a wide screen has room for it. */
function Standings() {
  const { page, scene, view, words } = useSession();
  const { Holdings } = page;
  return (
    <ul class="recap-standings" tabIndex={0} aria-label={words.t("pages.players")}>
      {view.players.map(({ seat }) => (
        <li key={seat} class="row" aria-current={seat === view.turn}>
          <Avatar seat={seat} size={30} />
          <b>{words.title(seat)}</b>
          {Holdings && <Holdings {...scene} seat={seat} />}
        </li>
      ))}
    </ul>
  );
}

/** A slider, with a mark in its player's colour at each highlight. */
function Timeline({ frames, playback: { at, seek } }: Props) {
  const { t } = useWords();
  const colour = useSeatColour();
  const last = frames.length - 1;
  const along = (index: number) => `${(100 * index) / Math.max(1, last)}%`;
  return (
    <div class="recap-timeline" style={{ "--along": along(at) }}>
      <div aria-hidden="true">
        {frames.map(
          ({ highlight, turn }, index) =>
            highlight && turn && <i style={{ left: along(index), background: colour(turn) }} />,
        )}
      </div>
      <input
        type="range"
        max={last}
        value={at}
        aria-label={t("recap.timeline")}
        aria-valuetext={t("recap.turn", {
          number: frames[at]!.turn_number,
          last: frames[last]!.turn_number,
        })}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
