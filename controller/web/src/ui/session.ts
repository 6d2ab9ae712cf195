import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { GamePage, GameProps } from "../games/contract";
import type { Client, Player, PublicView, State, Text } from "../net";
import type { LanguageChoice } from "./language";
import type { Words } from "./words";

/** All that a page knows once it has loaded, and how it speaks to the table. */
export interface Session extends LanguageChoice {
  client: Client;
  state: State;
  view: PublicView;
  scene: GameProps;
  page: GamePage;
  words: Words;
  /** Sends a command, shows its refusal if there is one, and says whether it was taken. */
  act(sender: string, verb: string, ...args: string[]): Promise<boolean>;
  /** Waits for a call to the daemon, shows its refusal if there is one, and says if it worked. */
  attempt(call: Promise<unknown>): Promise<boolean>;
  refusal: Text | null;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("This component must be inside <App>.");
  return session;
}

export function useWords(): Words {
  return useSession().words;
}

export function playerAt(view: PublicView, seat: string): Player | undefined {
  return view.players.find((player) => player.seat === seat);
}
