// The game's view and data files, as controller/games/spokjagarna sends them.
import type { GameProps, Shown } from "hauntable/kit";

export const CLUES = ["chain", "mirror", "sheet", "book", "knife", "candlestick"] as const;

export interface Hunter {
  seat: string;
  at: string;
  clues: string[];
  vacuum: boolean;
  tripwires: number;
}

export interface Play {
  hunters: Hunter[];
  tokens: string[];
  shed: string[];
  blocked: string[];
  bag: number;
  pips: number;
  origin: string;
  reach: string[];
  seen: Shown;
}

export interface Room {
  floor: "boards" | "carpet" | "tiles" | "stone";
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Ornament {
  kind: "tree" | "bush" | "grave" | "pumpkin" | "pond" | "moon";
  x: number;
  y: number;
}

interface Files {
  map?: { rooms?: Room[]; scenery?: Ornament[] };
  clues?: { tokens: Record<string, number>; die: string[] };
}

export const filesOf = ({ data }: GameProps<Play>) => data as Files;

export const hunterAt = (play: Play | null, seat: string | null) =>
  play?.hunters.find((hunter) => hunter.seat === seat);

export const tally = (things: readonly string[], thing: string) =>
  things.filter((each) => each === thing).length;
