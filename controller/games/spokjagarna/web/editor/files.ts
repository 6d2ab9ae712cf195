// The data files, as controller/games/spokjagarna/data.py reads them.
import type { Ornament, Room } from "../view";

export interface HelpToken {
  count: number;
  effect: string;
  steps?: number;
  text?: string;
}

export interface Files {
  map: {
    spaces: Record<string, { x: number; y: number; name?: string }>;
    paths: (readonly string[])[];
    rooms?: Room[];
    scenery?: Ornament[];
  };
  clues: { tokens: Record<string, number>; die: string[] };
  help: { tokens: Record<string, HelpToken> };
}
