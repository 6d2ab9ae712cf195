import { Avatar, Picture } from "./Picture";
import { useSession } from "./session";

/** Whose turn it is during play, and otherwise the game's name. `seat` is the reader's own. */
export function Header({ seat }: { seat?: string }) {
  const { view, page, words } = useSession();
  const { turn } = view;
  if (view.stage !== "playing" || !turn) {
    return (
      <h1 class="masthead">
        <Picture id={page.emblem ?? "logo"} size={44} />
        <span>{words.title(view.game)}</span>
      </h1>
    );
  }
  return (
    <h1 class="masthead" data-turn={turn} aria-live="polite">
      <Avatar seat={turn} size={40} />
      <span>{words.t(turn === seat ? "pages.your-turn" : "pages.turn", { seat: turn })}</span>
    </h1>
  );
}
