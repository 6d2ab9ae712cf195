import logo from "../../../games/art/logo.svg";
import { assetsOf, lookUp } from "../games/assets";
import { ownUrl } from "./ownerPictures";

const urls = new Map<string, string>();

function dataUrl(svg: string): string {
  if (!urls.has(svg)) urls.set(svg, `data:image/svg+xml,${encodeURIComponent(svg)}`);
  return urls.get(svg)!;
}

/** The only picture that is built into the pages, since it shows before any game has loaded. */
export const LOGO_URL = dataUrl(logo);

function find(game: string, id: string): string | undefined {
  const pictures = assetsOf(game)?.pictures;
  // A thing with no picture of its own may have its family's: `any-card` serves `red-card`.
  const svg = lookUp(pictures, id) ?? lookUp(pictures, `any-${id.split("-").pop()}`);
  return ownUrl(id) || (svg && dataUrl(svg));
}

export function hasArt(game: string, id: string): boolean {
  return find(game, id) !== undefined;
}

/** The picture of a thing, or a puzzled ghost for one that has none. */
export function artUrl(game: string, id: string): string {
  return find(game, id) ?? find(game, "unknown") ?? LOGO_URL;
}

/** The colour that the LEDs give a seat or a die face. */
export function colourOf(game: string, id: string): string | undefined {
  return lookUp(assetsOf(game)?.colours, id);
}
