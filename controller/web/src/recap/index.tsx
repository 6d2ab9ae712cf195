// The recap: a part of its own, which is loaded only when somebody asks to see it.
import type { ComponentType } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { call } from "../net/http";
import { IconButton } from "../ui/Button";
import { useWords } from "../ui/session";
import { usePlayback } from "./playback";
import { type Recap, type Sent, unfold } from "./recap";
import "./recap.css";
import { Replay } from "./Replay";
import { Honours, WinList } from "./Results";

const TABS = ["replay", "honours", "wins"] as const;

export type RecapScreen = ComponentType<{ onClose(): void }>;

/** The screen for the game that has just been won. Throws a `Refusal` if there is none. */
export async function loadRecap(): Promise<RecapScreen> {
  const recap = unfold(await call<Sent>("GET", "recap"));
  return ({ onClose }) => <Screen recap={recap} onClose={onClose} />;
}

function Screen({ recap, onClose }: { recap: Recap; onClose(): void }) {
  const { t } = useWords();
  const [tab, setTab] = useState<(typeof TABS)[number]>("replay");
  const playback = usePlayback(recap.frames, tab === "replay");
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="recap" aria-label={t("recap.title")} onClose={onClose}>
      <header>
        <div class="segments">
          {TABS.map((each) => (
            <button type="button" aria-pressed={each === tab} onClick={() => setTab(each)}>
              {t(`recap.${each}`)}
            </button>
          ))}
        </div>
        <IconButton icon="close" label={t("pages.close")} onClick={() => dialog.current?.close()} />
      </header>
      {tab === "replay" ? (
        <Replay frames={recap.frames} playback={playback} onDone={() => setTab("honours")} />
      ) : (
        <div key={tab} class="recap-results" tabIndex={0}>
          {tab === "honours" ? <Honours honours={recap.honours} /> : <WinList wins={recap.wins} />}
        </div>
      )}
    </dialog>
  );
}
