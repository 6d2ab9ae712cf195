// What the table shows. Each type mirrors the Python struct of the same name; docs/schemas/ has
// them as JSON Schemas. A field is optional where the struct leaves its default out.

export const HOST = "host";

export type Word = string | number | string[];
export type Setting = boolean | number | string;
export type Stage = "lobby" | "dealing" | "playing" | "over" | "packed";
export type Control = "phone" | "shared" | "bot";
export type TableState = "fault" | "asking" | "chore" | "waiting" | "ready";
export type Glow = "turn" | "reach" | "haunted" | "blocked" | "look";
export type RacePhase = "gathering" | "set" | "countdown" | "running" | "results";
export type Shown = [place: string, thing: string][];
// prettier-ignore
export type Cue =
  | "move" | "take" | "search" | "scan" | "dice" | "cancel" | "gift" | "scare" | "catch" | "miss"
  | "shuffle" | "escape" | "boo" | "turn" | "win" | "remind" | "fault" | "note";

export interface Text {
  key: string;
  args?: Record<string, Word>;
}

export interface Place {
  id: string;
  kind: string;
  x: number;
  y: number;
  seat?: string | null;
  drop?: boolean;
}

export interface Board {
  places: Place[];
  links: [string, string][];
  pieces: Record<string, number>;
  tables: Record<string, string[]>;
  names: Record<string, string>;
}

export interface Player {
  seat: string;
  name: string;
  control: Control;
  level: number;
  handicap: number;
  token: string;
}

export interface HouseRule {
  id: string;
  default: Setting;
  choices: Setting[];
}

export interface GameOptions {
  id: string;
  seats: string[];
  fewest_players: number;
  variants: string[];
  house_rules: HouseRule[];
}

export interface Event {
  cue: Cue;
  text: Text;
  seat?: string;
  places?: string[];
  things?: string[];
}

export interface Notice {
  number: number;
  turn_number: number;
  event: Event;
}

export interface Countdown {
  seconds: number;
  left: number;
}

export interface RevealTour {
  kind: string;
  awaits: string[];
  place: string | null;
  countdown: Countdown | null;
}

export interface PromptView {
  seat: string;
  kind: string;
  text: Text;
}

export interface Choice {
  verb: string;
  args: string[];
  text: Text;
  places: string[];
}

export interface Menu {
  seat: string | null;
  index: number;
  count: number;
  text: Text;
  places: string[];
  things: string[];
}

export interface Option {
  id: string;
  text: Text;
  places: string[];
}

export interface Guidance {
  state: TableState;
  text: Text | null;
  reason: string | null;
  why: Text | null;
  piece: string | null;
  source: string | null;
  target: string | null;
  places: string[];
  seat: string | null;
  options: Option[];
  excusable: boolean;
  more: number;
}

export interface Ghost {
  id: string;
  kind: string;
  yaw: number;
  pitch: number;
}

export interface RaceScore {
  seat: string;
  count: number;
}

export interface RaceView {
  phase: RacePhase;
  starter: string;
  racing: string[];
  awaits: string[];
  heat: number;
  heats: number;
  seconds: number;
  left: number;
  scores: RaceScore[];
}

export interface RacerView {
  verbs: string[];
  ghosts: Ghost[];
  hold: number;
  reach: number;
}

export interface PublicView {
  stage: Stage;
  game: string;
  variant: string;
  rules: Record<string, Setting>;
  edition: string;
  players: Player[];
  seats: string[];
  fewest_players: number;
  game_number: number;
  turn: string | null;
  turn_number: number;
  phase: string | null;
  winner: string | null;
  play: unknown;
  guidance: Guidance;
  asked: PromptView[];
  countdown: Countdown | null;
  tour: RevealTour | null;
  race: RaceView | null;
  menu: Menu | null;
  glows: Record<string, Glow>;
  dead: string[];
  blind: string[];
  hold: Text | null;
  notices: Notice[];
}

export interface RevealView {
  id: string;
  kind: string;
  shown: Shown;
  countdown: Countdown | null;
}

export interface Reply {
  id: string;
  reason?: string;
  text?: Text;
}

export interface SeatView {
  seat: string;
  prompt: string;
  play: unknown;
  choices: Choice[];
  sees: RevealView[];
  race: RacerView | null;
  reply: Reply | null;
}

export interface Incident {
  turn_number: number;
  seat: string | null;
  attempt: string;
  reason: string;
  why: Text;
}

export interface HostView {
  prompt: string;
  shelf: GameOptions[];
  choices: Record<string, Choice[]>;
  corrections: Choice[];
  missing: Choice[];
  can_undo: boolean;
  mishaps: Incident[];
  reply: Reply | null;
}

export interface Edition {
  edition: string;
  game: string;
  board: Board;
  data: Record<string, unknown>;
}

export interface ServerInfo {
  table: string;
  simulated: boolean;
  join: string;
  short: string;
  pin: boolean;
  certificate: boolean;
  alerts: string[];
  keyring: string;
  tokens: Record<string, string>;
}

/** What a countdown has left now, given when its view came. The phone's own clock may be wrong. */
export function secondsLeft(countdown: { left: number }, receivedAt: number): number {
  return Math.max(0, countdown.left - (performance.now() - receivedAt) / 1000);
}
