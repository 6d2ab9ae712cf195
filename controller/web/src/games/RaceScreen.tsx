import { HOST } from "../net";
import { playerAt, useSession } from "../ui/session";
import type { RaceProps } from "./contract";
import { useRaceScreens } from "./load";

export function RaceScreen(props: RaceProps) {
  const { view, state, page, act } = useSession();
  const Race = useRaceScreens(view.game, page);
  const { phase, racing, awaits } = props.race;
  const isReady = (seat: string) =>
    playerAt(view, seat)?.control !== "bot" && !awaits.includes(seat);
  const mayStart =
    state.host && (phase === "set" || (phase === "gathering" && racing.some(isReady)));
  return Race ? <Race {...props} onStart={mayStart ? () => act(HOST, "go") : undefined} /> : null;
}
