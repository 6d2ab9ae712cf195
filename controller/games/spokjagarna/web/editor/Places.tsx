import {
  type Drawing,
  type Editing,
  freeId,
  type Kind,
  withoutEmpty,
  type Link,
} from "hauntable/editor-kit";
import { MapEditor, type MapStyle, same, type Spot, stockName } from "hauntable/editor-kit";
import { useWords } from "hauntable/kit";
import type { Ornament, Room } from "../view";
import type { Files } from "./files";

const ORNAMENTS: readonly string[] = ["tree", "bush", "grave", "pumpkin", "pond", "moon"];
const KINDS: readonly Kind[] = [
  { id: "step", radius: 20 },
  { id: "clue", art: "clue-circle", radius: 28 },
  { id: "help", art: "help", radius: 28 },
  { id: "blue", art: "blue-symbol", radius: 26 },
  { id: "start", art: "start", radius: 30 },
  { id: "agda", art: "agda", radius: 40, role: "single" },
  { id: "shed", art: "shed", radius: 40, role: "single" },
  ...ORNAMENTS.map((id): Kind => ({ id, art: id, radius: 26, role: "scenery" })),
];

const isOrnament = ({ kind }: Spot) => ORNAMENTS.includes(kind);

function drawingOf({ spaces, paths, rooms = [], scenery = [] }: Files["map"]): Drawing {
  return {
    spots: [
      ...scenery.map((each, nth) => ({ ...each, id: `scenery-${nth + 1}` })),
      ...Object.entries(spaces).map(([id, at]) => ({ ...at, id, kind: id.split("-")[0]! })),
    ],
    links: paths.flatMap((path) => path.slice(1).map((to, at): Link => [path[at]!, to])),
    floors: rooms,
  };
}

/** Links that follow on from each other are written as one path, as they would be by hand. */
function pathsOf(links: readonly Link[]): string[][] {
  const paths: string[][] = [];
  for (const [from, to] of links) {
    const last = paths[paths.length - 1];
    if (last && last[last.length - 1] === from) last.push(to);
    else paths.push([from, to]);
  }
  return paths;
}

function fileOf({ spots, links, floors }: Drawing): Files["map"] {
  const spaces = spots.filter((spot) => !isOrnament(spot));
  return {
    spaces: Object.fromEntries(
      spaces.map(({ id, x, y, name }) => [id, withoutEmpty({ x, y, name })]),
    ),
    paths: pathsOf(links),
    rooms: floors as Room[],
    scenery: spots.filter(isOrnament).map(({ kind, x, y }) => ({ kind, x, y }) as Ornament),
  };
}

export function Spaces({ files: { map }, defaults, change, blamed }: Editing<Files>) {
  const words = useWords();
  const style: MapStyle = {
    height: 1000,
    margin: { x: 0.04, y: 0.04 },
    kinds: KINDS,
    chains: true,
    floors: ["boards", "carpet", "tiles", "stone"],
    christen(kind, { spots }) {
      if (kind === "agda" || kind === "shed") return { id: kind };
      const id = freeId(
        ORNAMENTS.includes(kind) ? "scenery" : kind,
        spots.map((spot) => spot.id),
      );
      if (stockName(words, id) || !stockName(words, `${kind}-1`)) return { id };
      // The catalogues name only as many spaces as the default map has.
      return { id, name: words.name(`${kind}-1`).replace("1", id.split("-")[1]!) };
    },
    title: ({ id, kind, name }) => name || stockName(words, id) || words.t(`box.kind.${kind}`),
    caption: (spot) => (isOrnament(spot) ? "" : (spot.id.split("-")[1] ?? "")),
  };
  return (
    <MapEditor
      style={style}
      drawing={drawingOf(map)}
      isDefault={same(map, defaults.map)}
      blamed={blamed}
      onChange={(drawing, undoGroup) => change({ map: { ...map, ...fileOf(drawing) } }, undoGroup)}
    />
  );
}
