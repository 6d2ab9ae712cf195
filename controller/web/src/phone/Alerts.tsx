// Calling a player back to the game: in the open page, and on a locked phone.
import { useEffect } from "preact/hooks";
import { Segments } from "../ui/Button";
import { useSession } from "../ui/session";
import { play } from "../sound";

/** Sounds, buzzes and marks the tab when play comes to wait for one of `seats`. */
export function useTurnAlert(seats: readonly string[]): void {
  const { view, words } = useSession();
  const asked = view.asked.find(({ seat }) => seats.includes(seat));
  useEffect(() => {
    if (asked) play(asked.seat === view.turn ? "turn" : "call");
  }, [asked?.seat, view.turn_number]);
  const call =
    asked && (asked.seat === view.turn ? words.t("pages.your-turn") : words.say(asked.text));
  useEffect(() => void (document.title = call ? `${call} · Hauntable` : "Hauntable"), [call]);
}

/** The choice of where lock-screen notifications go, if the owner has set any up. */
export function Alerts({ seats }: { seats: readonly string[] }) {
  const { client, state, words, language } = useSession();
  const labels = state.server?.alerts ?? [];
  const [first] = seats;
  if (!first || !labels.length) return null;
  return (
    <Segments
      label={words.t("pages.alerts")}
      values={[null, ...labels]}
      chosen={state.alerts[first] ?? null}
      describe={(label) => label ?? words.t("pages.alerts.off")}
      onChoose={(label) => seats.forEach((seat) => client.alert(seat, label, language))}
    />
  );
}
