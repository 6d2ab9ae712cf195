// Answering the table's question by a tap on the board.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Send } from "../games/contract";
import type { PublicView } from "../net";
import { useSession } from "./session";

/** How this page answers the table's question, if it may. */
export const Answerer = createContext<Send | undefined>(undefined);

/** The option that each place stands for. Empty unless every choice has a place of its own. */
export function optionsByPlace({ guidance }: PublicView): Map<string, string> {
  const choices = guidance.options.filter(({ kind }) => kind === "choice");
  const placed = choices.filter(({ places }) => places.length === 1);
  const byPlace = new Map(placed.map(({ id, places }) => [places[0]!, id]));
  return guidance.state === "asking" && byPlace.size === choices.length ? byPlace : new Map();
}

/** The places that answer the question when they are tapped, if there are any. */
export function useBoardAnswers(): { pick: string[]; onPick(place: string): void } | undefined {
  const send = useContext(Answerer);
  const byPlace = optionsByPlace(useSession().view);
  if (!send || !byPlace.size) return undefined;
  return { pick: [...byPlace.keys()], onPick: (place) => send("confirm", byPlace.get(place)!) };
}

/** Whether `still-there` means "I stayed": the figure asked about was where no reader sees it. */
export function mayHaveStayed({ guidance, blind, players }: PublicView): boolean {
  const isFigure = players.some(({ seat }) => seat === guidance.piece);
  return guidance.state === "asking" && isFigure && blind.includes(guidance.target ?? "");
}
