// An action is put together a word at a time: Expel, then from where, then to where.
import { useState } from "preact/hooks";
import type { Choice, Send } from "hauntable/kit";

export interface ActionBuilder {
  /** The verb and the words so far, or nothing. */
  words: readonly string[];
  /** The words that can come next. */
  next: string[];
  /** Continues from these words, and sends them once they make a whole action. */
  set(...words: string[]): void;
}

/** To a player, taking the top tile is one thing, whether or not the tray is full. */
function spelling({ verb, args }: Choice): string[] {
  return verb === "swap-top" ? ["collect", "top"] : [verb, ...args];
}

export function following(choices: readonly Choice[], words: readonly string[]): string[] {
  const fitting = choices
    .map(spelling)
    .filter((all) => words.every((word, at) => all[at] === word));
  return [...new Set(fitting.flatMap((all) => all[words.length] ?? []))];
}

/** `resting` is the verb that a tap on the board means when nothing else is begun. */
export function useActionBuilder(
  choices: readonly Choice[],
  send: Send,
  resting: string,
): ActionBuilder {
  const [begun, begin] = useState<string[]>([]);
  const words = begun.length && following(choices, begun).length ? begun : [resting];
  return {
    words,
    next: following(choices, words),
    set(...wanted) {
      const whole = choices.find((choice) => spelling(choice).join() === wanted.join());
      begin(whole ? [] : wanted);
      if (whole) send(whole.verb, ...whole.args);
    },
  };
}
