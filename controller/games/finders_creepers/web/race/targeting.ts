// Which ghost is in the ring, and for how long it has been.
import type { RacerView } from "hauntable/kit";
import { type Aim, distance, offset } from "./aim";

type Ghost = RacerView["ghosts"][number];

/** A ghost whose blast the table has not counted by then comes back. */
const PATIENCE = 2.5;
const PUFF = 0.5;

/** What to draw. Directions are from the crosshair, and the nearest ghost is first. */
export interface Sighting {
  aim: Aim;
  ghosts: (Ghost & Aim)[];
  puffs: (Ghost & Aim)[];
  /** How near the ghost in the ring is to being blasted, from 0 to 1. */
  charge: number;
  blasted?: string;
}

export class Targeting {
  private target: string | undefined;
  private since = 0;
  private hits: { ghost: Ghost; at: number }[] = [];

  constructor(private readonly sway: number) {}

  /** `now` is in seconds. */
  look(racer: RacerView, aim: Aim, now: number): Sighting {
    this.hits = this.hits.filter((hit) => now - hit.at < PATIENCE);
    const seen = (ghost: Ghost, at: number) => ({
      ...ghost,
      ...offset(this.drift(ghost, at), aim),
    });
    const free = racer.ghosts
      .filter((ghost) => !this.hits.some((hit) => hit.ghost.id === ghost.id))
      .sort((one, other) => distance(seen(one, now)) - distance(seen(other, now)));
    const caught = free.find((ghost) => distance(seen(ghost, now)) <= racer.reach);
    if (!caught || caught.id !== this.target) this.since = now;
    this.target = caught?.id;
    const charge = Math.min(1, (now - this.since) / racer.hold);
    if (caught && charge === 1) this.hits.push({ ghost: caught, at: now });
    return {
      aim,
      ghosts: free.map((ghost) => seen(ghost, now)),
      puffs: this.hits.filter(({ at }) => now - at < PUFF).map(({ ghost, at }) => seen(ghost, at)),
      charge,
      blasted: charge === 1 ? this.target : undefined,
    };
  }

  private drift({ id, yaw, pitch }: Ghost, now: number): Aim {
    const phase = now + Number(id);
    return {
      yaw: yaw + this.sway * Math.sin(phase * 0.9),
      pitch: pitch + this.sway * 0.6 * Math.sin(phase * 1.7),
    };
  }
}
