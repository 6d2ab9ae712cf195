// The types of what the table sends. `npm run types` generates wire.d.ts from docs/schemas/.
import type { Guidance, HouseRule, Player, PublicView, RevealView, Text } from "./wire";

export type * from "./wire";

export const HOST = "host";

export type Word = NonNullable<Text["args"]>[string];
export type Setting = HouseRule["default"];
export type Stage = PublicView["stage"];
export type Control = Player["control"];
export type TableState = Guidance["state"];
export type Glow = PublicView["glows"][string];
export type Shown = RevealView["shown"];

/** What a countdown has left now, given when its view came. The phone's own clock may be wrong. */
export function secondsLeft(countdown: { left: number }, receivedAt: number): number {
  return Math.max(0, countdown.left - (performance.now() - receivedAt) / 1000);
}
