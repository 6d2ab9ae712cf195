// Public events, taken one at a time so that each can be seen and heard.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Cue, Notice } from "../net";
import { DRUM_ROLL_MS } from "../sound";
import { useSession } from "./session";

/** How long each event that takes the stage holds it, in ms. */
const SPECTACLES: Partial<Record<Cue, number>> = {
  dice: 2400,
  catch: DRUM_ROLL_MS + 2600,
  miss: DRUM_ROLL_MS + 2200,
  boo: 2000,
};
/** These show on the board and in the news anyway, so they are only heard. */
const PLAIN: readonly Cue[] = ["move", "take", "search", "scan", "turn", "fault", "win", "note"];
const TOAST_MS = 3200;
const HURRIED_MS = 1300;
const PLAIN_MS = 150;
/** A phone that wakes has missed more than anyone wants replayed. */
const BACKLOG = 5;

export const isPlain = (cue: Cue) => PLAIN.includes(cue);
export const isVerdict = (cue: Cue) => cue === "catch" || cue === "miss";

export interface EventQueue {
  now: Notice | undefined;
  /** The first dice or verdict that is still to be shown. What follows from it should wait. */
  suspense: Notice | undefined;
  skip(): void;
}

export function useEventQueue(): EventQueue {
  const { notices } = useSession().view;
  const latest = notices[notices.length - 1]?.number ?? 0;
  const seen = useRef(latest);
  const [queue, setQueue] = useState<Notice[]>([]);
  useLayoutEffect(() => {
    const fresh = notices.filter(({ number }) => number > seen.current);
    seen.current = latest;
    if (fresh.length && !document.hidden) setQueue((waiting) => shorten([...waiting, ...fresh]));
  }, [latest]);

  const [now] = queue;
  const skip = () => setQueue((waiting) => waiting.filter((notice) => notice !== now));
  // Dice are hurried only by more dice, which would otherwise fall ever further behind play.
  const hurries = (cue: Cue) => (now?.event.cue === "dice" ? cue === "dice" : !isPlain(cue));
  const hurried = queue.slice(1).some(({ event }) => hurries(event.cue));
  const began = useRef(0);
  useEffect(() => void (began.current = performance.now()), [now]);
  useEffect(() => {
    if (!now) return;
    const shownFor = performance.now() - began.current;
    const timer = setTimeout(skip, lasts(now.event.cue, hurried) - shownFor);
    return () => clearTimeout(timer);
  }, [now, hurried]);
  return { now, skip, suspense: queue.find(({ event }) => event.cue in SPECTACLES) };
}

function lasts(cue: Cue, hurried: boolean): number {
  if (cue === "dice" && hurried) return HURRIED_MS;
  return SPECTACLES[cue] ?? (isPlain(cue) ? PLAIN_MS : hurried ? HURRIED_MS : TOAST_MS);
}

/** Keeps what is showing and the newest. A verdict goes first, as the board already tells it. */
function shorten(queue: Notice[]): Notice[] {
  const cues = queue.map(({ event }) => event.cue);
  const verdict = cues.findIndex(isVerdict);
  const rest = queue.slice(Math.max(0, verdict));
  return rest.filter((_, index) => index === 0 || index >= rest.length - BACKLOG);
}
