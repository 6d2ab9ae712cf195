import { createContext } from "preact";
import { useContext } from "preact/hooks";
import {
  type Drawing,
  type Editing,
  freeId,
  type InspectorProps,
  withoutEmpty,
} from "hauntable/editor-kit";
import { MapEditor, type MapStyle, same, Select, type Spot } from "hauntable/editor-kit";
import { stockName, TextField } from "hauntable/editor-kit";
import { useWords } from "hauntable/kit";
import type { Files } from "./files";

const GATE = "gate";
const OTHER = "room";

/** The rooms that have a picture, and a name in each language. */
const Stock = createContext<readonly string[]>([]);

const idsOf = ({ spots }: Drawing) => spots.map(({ id }) => id);

export function Rooms({ files, defaults, change, blamed }: Editing<Files>) {
  const words = useWords();
  const { map } = files;
  const stock = defaults.map.rooms.map(({ id }) => id);
  const title = ({ id, name }: Spot) => name || stockName(words, id) || id;
  const style: MapStyle = {
    height: 780,
    margin: { x: 0.11, y: 0.09 },
    kinds: [
      { id: OTHER, art: OTHER, radius: 62 },
      { id: GATE, art: GATE, radius: 62, role: "fixed" },
    ],
    christen(_, drawing) {
      const id = stock.find((each) => !idsOf(drawing).includes(each));
      return id ? { id } : another(drawing, words.t("box.kind.room"));
    },
    title,
    caption: title,
    art: ({ id }) => (id === GATE || stock.includes(id) ? id : OTHER),
    Inspector,
  };
  const drawing: Drawing = {
    spots: [
      ...map.rooms.map((room) => ({ ...room, kind: OTHER })),
      { ...map.gate, id: GATE, kind: GATE },
    ],
    links: map.links,
    floors: [],
  };
  function onChange({ spots, links }: Drawing, undoGroup?: string) {
    const { x, y } = spots.find(({ kind }) => kind === GATE)!;
    const rooms = spots
      .filter(({ kind }) => kind !== GATE)
      .map(({ kind, ...room }) => withoutEmpty(room));
    change({ map: { ...map, gate: { x, y }, rooms, links } }, undoGroup);
  }
  return (
    <Stock.Provider value={stock}>
      <MapEditor {...{ style, drawing, blamed, onChange }} isDefault={same(map, defaults.map)} />
    </Stock.Provider>
  );
}

function another(drawing: Drawing, word: string) {
  const id = freeId(OTHER, idsOf(drawing));
  return { id, name: id.replace(`${OTHER}-`, `${word} `) };
}

function Inspector({ spot, drawing, alter }: InspectorProps) {
  const words = useWords();
  const { t } = words;
  const stock = useContext(Stock);
  if (spot.kind === GATE) return <p class="quiet">{t("box.creepers.gate")}</p>;
  const free = stock.filter((id) => id === spot.id || !idsOf(drawing).includes(id));
  return (
    <>
      <Select
        label={t("box.creepers.which-room")}
        value={stock.includes(spot.id) ? spot.id : OTHER}
        values={[...free, OTHER]}
        describe={(id) => (id === OTHER ? t("box.creepers.other-room") : stockName(words, id))}
        onChange={(id) =>
          alter(id === OTHER ? another(drawing, t("box.kind.room")) : { id, name: "" })
        }
      />
      <TextField
        label={t("box.creepers.own-name")}
        value={spot.name}
        onChange={(name) => alter({ name }, `name ${spot.id}`)}
      />
    </>
  );
}
