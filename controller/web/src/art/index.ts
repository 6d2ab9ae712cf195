import { colours, pictures } from "virtual:art";
import { ownUrl } from "./ownerPictures";

const urls = new Map(
  Object.entries(pictures).map(([key, svg]) => [
    key,
    `data:image/svg+xml,${encodeURIComponent(svg)}`,
  ]),
);

function find(game: string, id: string): string | undefined {
  // A thing with no picture of its own may have its family's: `any-card` serves `un-ted-card`.
  const family = `${game}/any-${id.split("-").pop()}`;
  return ownUrl(id) || (urls.get(`${game}/${id}`) ?? urls.get(id) ?? urls.get(family));
}

export function hasArt(game: string, id: string): boolean {
  return find(game, id) !== undefined;
}

/** The picture of a thing, or a puzzled ghost for one that has none. */
export function artUrl(game: string, id: string): string {
  return find(game, id) ?? urls.get("unknown") ?? "";
}

/** The colour that the LEDs give a seat or a die face. */
export function colourOf(game: string, id: string): string | undefined {
  return colours[`${game}/${id}`];
}
