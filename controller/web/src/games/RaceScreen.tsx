import { useSession } from "../ui/session";
import type { RaceProps } from "./contract";
import { useRaceScreens } from "./load";

export function RaceScreen(props: RaceProps) {
  const { view, page } = useSession();
  const Race = useRaceScreens(view.game, page);
  return Race ? <Race {...props} /> : null;
}
