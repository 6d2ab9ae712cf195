import { useEffect, useState } from "preact/hooks";
import { type Countdown, secondsLeft } from "../net";
import { useSession } from "./session";

const TICK_MS = 200;

/** What remains of a countdown by this phone's clock, so it runs out even with the Wi-Fi gone. */
export function useSecondsLeft(countdown: Countdown): number {
  const { receivedAt } = useSession().state;
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return secondsLeft(countdown, receivedAt);
}

/** A candle that burns down. */
export function Timer({ countdown }: { countdown: Countdown }) {
  const { t } = useSession().words;
  const left = useSecondsLeft(countdown);
  return (
    <div class="timer" role="timer" aria-label={t("pages.seconds", { count: Math.ceil(left) })}>
      <span class="wick">
        <span style={{ width: `${(100 * left) / countdown.seconds}%` }} />
      </span>
      <b>{Math.ceil(left)}</b>
    </div>
  );
}
