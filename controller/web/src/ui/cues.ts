// The cues that the game on the table declares in its art/cues.toml.
import { lookUp } from "../games/assets";
import type { CueStyle } from "../net";

/** Shared cues with no banner: they show on the board and in the news anyway. */
const NO_BANNER = ["move", "take", "search", "scan", "turn", "fault", "win", "note"];

export type Banner = CueStyle["banner"] | "dice" | "verdict";

let declared: Record<string, CueStyle> = {};

export function setDeclaredCues(cues: Record<string, CueStyle>): void {
  declared = cues;
}

export function declaredCue(cue: string): CueStyle | undefined {
  return lookUp(declared, cue);
}

/** How an event with this cue is shown. */
export function bannerOf(cue: string): Banner {
  const own = declaredCue(cue);
  if (own) return own.banner;
  if (cue === "dice") return "dice";
  if (cue === "catch" || cue === "miss") return "verdict";
  return NO_BANNER.includes(cue) ? "none" : "toast";
}
