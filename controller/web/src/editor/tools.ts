// What a tap on the map does, with each tool.
import type { ComponentType } from "preact";
import type { Point } from "../board/geometry";
import { altered, covers, type Drawing, type Kind, type Link, linked } from "./drawing";
import { type Spot, toggled, unlinked, without } from "./drawing";

export type Tool = "move" | "add" | "link" | "floor" | "erase";

/** How one game's maps are drawn. A kind is called `box.kind.<id>`. */
export interface MapStyle {
  /** The map's height, where its width is 1000. */
  height: number;
  /** How near to the edges a spot may lie and still be drawn whole in the game. */
  margin: Point;
  kinds: readonly Kind[];
  /** Each new spot is linked to the one before, so that a path is drawn with one tap a space. */
  chains?: boolean;
  /** The kinds of floor, if the map has any. A tap on a floor gives it the next. */
  floors?: readonly string[];
  /** The id, and any name, for a new spot. */
  christen(kind: string, drawing: Drawing): Pick<Spot, "id" | "name">;
  title(spot: Spot): string;
  /** What is written at a spot. */
  caption(spot: Spot): string;
  art?(spot: Spot): string;
  /** Fields for the chosen spot. Without this, the spot's kind can be changed. */
  Inspector?: ComponentType<InspectorProps>;
}

export interface InspectorProps {
  spot: Spot;
  drawing: Drawing;
  alter(changes: Partial<Spot>, undoGroup?: string): void;
}

/** Where the tap was, and what lies there. */
export interface Tap {
  at: Point;
  spot?: Spot;
  link?: Link;
}

export interface ToolState {
  drawing: Drawing;
  chosen?: string;
}

export const kindOf = (style: MapStyle, id: string): Kind =>
  style.kinds.find((kind) => kind.id === id) ?? { id, radius: 20 };

export function tapped(
  style: MapStyle,
  tool: Tool,
  kind: Kind,
  bench: ToolState,
  tap: Tap,
): ToolState {
  const { drawing, chosen } = bench;
  const { at, spot, link } = tap;
  const role = spot && kindOf(style, spot.kind).role;
  const space = role === "scenery" ? undefined : spot;
  const floor = [...drawing.floors].reverse().find((each) => covers(each, at));
  switch (tool) {
    case "move":
      return { drawing, chosen: spot?.id };
    case "add":
      return added(style, kind, bench, { at, spot: space });
    case "link":
      if (!space || space.id === chosen) return { drawing };
      return chosen
        ? { drawing: toggled(drawing, chosen, space.id) }
        : { drawing, chosen: space.id };
    case "floor": {
      if (!floor) return bench;
      const all = style.floors ?? [];
      const next = { ...floor, floor: all[(all.indexOf(floor.floor) + 1) % all.length]! };
      const floors = drawing.floors.map((each) => (each === floor ? next : each));
      return { drawing: { ...drawing, floors } };
    }
    case "erase":
      if (spot) return role === "fixed" ? bench : { drawing: without(drawing, spot.id) };
      if (link) return { drawing: unlinked(drawing, ...link) };
      if (!floor) return bench;
      return { drawing: { ...drawing, floors: drawing.floors.filter((each) => each !== floor) } };
  }
}

function added(
  style: MapStyle,
  kind: Kind,
  { drawing, chosen }: ToolState,
  { at, spot }: Tap,
): ToolState {
  const isScenery = kind.role === "scenery";
  if (spot && spot.id === chosen) return { drawing };
  let end = isScenery ? undefined : spot;
  if (!end) {
    const only = kind.role && !isScenery && drawing.spots.find((each) => each.kind === kind.id);
    end = only || { ...style.christen(kind.id, drawing), kind: kind.id, ...at };
    drawing = only ? altered(drawing, only.id, at) : { ...drawing, spots: [...drawing.spots, end] };
  }
  if (isScenery) return { drawing };
  return {
    drawing: style.chains && chosen ? linked(drawing, chosen, end.id) : drawing,
    chosen: end.id,
  };
}

export function emptied(style: MapStyle, { spots }: Drawing): Drawing {
  const fixed = spots.filter((spot) => kindOf(style, spot.kind).role === "fixed");
  return { spots: fixed, links: [], floors: [] };
}
