import type { GameProps } from "hauntable/kit";
import type { Files } from "./editor/files";
import type { Play } from "./view";

const PICTURED = ["swap", "to-shed", "to-agda", "tripwire", "boo"];

export const likenessOf = (effect: string) => (PICTURED.includes(effect) ? effect : "help");

/** An owner's help token looks like our own with the same effect. */
export function likeness(id: string, { data }: GameProps<Play>): string | undefined {
  const token = (data as Partial<Files>).help?.tokens[id];
  return token && likenessOf(token.effect);
}
