// Which frame is showing, and when the next one comes.
import { useEffect, useState } from "preact/hooks";
import type { Frame } from "./recap";

/** No quicker, so that nothing flashes three times a second. */
const HURRY_MS = 380;
const GLANCE_MS = 700;
const SENTENCE_MS = 1500;

export interface Playback {
  at: number;
  playing: boolean;
  /** Whether this frame is being passed too fast to read. */
  hurrying: boolean;
  everyMove: boolean;
  setEveryMove(on: boolean): void;
  toggle(): void;
  /** Pauses at a frame. */
  seek(at: number): void;
}

/** Playback pauses while `watched` is false. */
export function usePlayback(frames: readonly Frame[], watched: boolean): Playback {
  const last = frames.length - 1;
  const [at, setAt] = useState(0);
  const [wanted, setWanted] = useState(() => !matchMedia("(prefers-reduced-motion)").matches);
  const [everyMove, setEveryMove] = useState(false);
  const { events, remarks, highlight } = frames[at]!;
  const playing = wanted && at < last;
  const hurrying = playing && !everyMove && !highlight;

  useEffect(() => {
    if (!playing || !watched) return;
    const sentences = Math.max(2, events.length + remarks.length);
    const timer = setTimeout(
      // A tap may have moved the replay just before this timer is cleared.
      () => setAt((now) => (now === at ? at + 1 : now)),
      hurrying ? HURRY_MS : GLANCE_MS + sentences * SENTENCE_MS * (highlight ? 1 : 0.6),
    );
    return () => clearTimeout(timer);
  }, [at, playing, hurrying, watched]);

  return {
    at,
    playing,
    hurrying,
    everyMove,
    setEveryMove,
    toggle() {
      if (at === last) setAt(0);
      setWanted(!playing);
    },
    seek(to) {
      setWanted(false);
      setAt(Math.max(0, Math.min(last, to)));
    },
  };
}
