// The art and cues of each game that has loaded.
import type { GameAssets } from "../net";

const loaded = new Map<string, GameAssets>();

export function storeAssets(game: string, assets: GameAssets): void {
  loaded.set(game, assets);
}

export function assetsOf(game: string): GameAssets | undefined {
  return loaded.get(game);
}

/** `record[key]`, but never an inherited member: a game may call a thing "constructor". */
export function lookUp<T>(record: Record<string, T> | undefined, key: string): T | undefined {
  return record && Object.prototype.hasOwnProperty.call(record, key) ? record[key] : undefined;
}
