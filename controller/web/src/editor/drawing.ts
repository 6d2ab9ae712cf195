// A map while it is being drawn. x and y run from 0 to 1, as in the data files.
import type { Point } from "../board/geometry";

export interface Spot extends Point {
  id: string;
  kind: string;
  name?: string;
}

/** A rectangle of scenery, from its top left corner. */
export interface Floor extends Point {
  width: number;
  height: number;
  floor: string;
}

export type Link = readonly [string, string];

export interface Drawing {
  spots: Spot[];
  links: Link[];
  floors: Floor[];
}

export interface Kind {
  id: string;
  art?: string;
  /** In thousandths of the map's width. */
  radius: number;
  /** A map has one `single` at most, and always its one `fixed`. `scenery` has no links. */
  role?: "single" | "fixed" | "scenery";
}

export const clamp = (value: number, least: number, most: number) =>
  Math.min(most, Math.max(least, value));

export const rounded = (value: number) => Math.round(value * 1000) / 1000;

const joins = (link: Link, one: string, other: string) =>
  link.includes(one) && link.includes(other);

export function linked(drawing: Drawing, one: string, other: string): Drawing {
  if (one === other || drawing.links.some((link) => joins(link, one, other))) return drawing;
  return { ...drawing, links: [...drawing.links, [one, other]] };
}

export function unlinked(drawing: Drawing, one: string, other: string): Drawing {
  return { ...drawing, links: drawing.links.filter((link) => !joins(link, one, other)) };
}

export function toggled(drawing: Drawing, one: string, other: string): Drawing {
  const more = linked(drawing, one, other);
  return more === drawing ? unlinked(drawing, one, other) : more;
}

/** With a spot changed. If it gets a new id, its links follow. */
export function altered(drawing: Drawing, id: string, changes: Partial<Spot>): Drawing {
  const renamed = (end: string) => (end === id ? (changes.id ?? id) : end);
  return {
    ...drawing,
    spots: drawing.spots.map((spot) => (spot.id === id ? { ...spot, ...changes } : spot)),
    links: drawing.links.map(([one, other]) => [renamed(one), renamed(other)]),
  };
}

export function without(drawing: Drawing, id: string): Drawing {
  return {
    ...drawing,
    spots: drawing.spots.filter((spot) => spot.id !== id),
    links: drawing.links.filter((link) => !link.includes(id)),
  };
}

export function distanceToLine(point: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1);
  const share = clamp(along, 0, 1);
  return Math.hypot(from.x + share * dx - point.x, from.y + share * dy - point.y);
}

/** The item with the least distance, unless that is beyond `reach`. */
export function nearest<T>(items: readonly T[], distance: (item: T) => number, reach: number) {
  return items
    .filter((item) => distance(item) <= reach)
    .sort((one, other) => distance(one) - distance(other))[0];
}

export function between(one: Point, other: Point) {
  const [x, y] = [Math.min(one.x, other.x), Math.min(one.y, other.y)];
  const [width, height] = [Math.abs(one.x - other.x), Math.abs(one.y - other.y)];
  return { x: rounded(x), y: rounded(y), width: rounded(width), height: rounded(height) };
}

export const covers = ({ x, y, width, height }: Floor, point: Point) =>
  point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
