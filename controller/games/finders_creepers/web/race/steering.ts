// Aiming: by turning the phone, by dragging, or with the arrow keys. They add up, so someone who
// cannot turn round can drag the rest of the way.
import { useEffect, useMemo } from "preact/hooks";
import { type Aim, facing } from "./aim";

const STEEPEST = 30;
const DEGREES_PER_SCREEN = 100;
const KEY_DEGREES_PER_SECOND = 60;
/** A frame that comes late must not swing the aim past the ghost. */
const LONGEST_STEP = 0.05;
const KEYS: Record<string, Aim> = {
  ArrowLeft: { yaw: -1, pitch: 0 },
  ArrowRight: { yaw: 1, pitch: 0 },
  ArrowUp: { yaw: 0, pitch: 1 },
  ArrowDown: { yaw: 0, pitch: -1 },
};

class Steering {
  private byHand: Aim = { yaw: 0, pitch: 0 };
  private bySensor: Aim = { yaw: 0, pitch: 0 };
  private ahead: number | undefined;
  private finger: PointerEvent | undefined;
  private readonly keys = new Map<string, Aim>();

  /** The aim, `seconds` after it was last asked for. */
  advance(seconds: number): Aim {
    const step = KEY_DEGREES_PER_SECOND * Math.min(seconds, LONGEST_STEP);
    for (const { yaw, pitch } of this.keys.values()) this.turn(yaw * step, pitch * step);
    return {
      yaw: this.byHand.yaw + this.bySensor.yaw,
      pitch: this.byHand.pitch + this.bySensor.pitch,
    };
  }

  sense({ alpha, beta, gamma }: DeviceOrientationEvent): void {
    if (alpha === null || beta === null || gamma === null) return;
    const { yaw, pitch } = facing(alpha, beta, gamma);
    this.ahead ??= yaw;
    this.bySensor = { yaw: yaw - this.ahead, pitch };
  }

  drag(event: PointerEvent): void {
    if (!event.isPrimary) return;
    if (this.finger && event.buttons && event.type === "pointermove") {
      const scale = DEGREES_PER_SCREEN / Math.min(innerWidth, innerHeight);
      const { clientX, clientY } = this.finger;
      this.turn((clientX - event.clientX) * scale, (event.clientY - clientY) * scale);
    }
    this.finger = event;
  }

  key(event: KeyboardEvent): void {
    const way = KEYS[event.key];
    if (!way) return;
    event.preventDefault();
    if (event.type === "keyup") this.keys.delete(event.key);
    else this.keys.set(event.key, way);
    // A tap too short for any frame to see it still nudges.
    if (event.type === "keydown" && !event.repeat) this.turn(way.yaw * 2, way.pitch * 2);
  }

  letGo(): void {
    this.keys.clear();
  }

  private turn(yaw: number, pitch: number): void {
    this.byHand = {
      yaw: this.byHand.yaw + yaw,
      pitch: Math.max(-STEEPEST, Math.min(STEEPEST, this.byHand.pitch + pitch)),
    };
  }
}

export function useSteering(sensing: boolean): Steering {
  const steering = useMemo(() => new Steering(), []);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("pointerdown", (event) => steering.drag(event), { signal });
    addEventListener("pointermove", (event) => steering.drag(event), { signal });
    addEventListener("keydown", (event) => steering.key(event), { signal });
    addEventListener("keyup", (event) => steering.key(event), { signal });
    addEventListener("blur", () => steering.letGo(), { signal });
    if (sensing) addEventListener("deviceorientation", (e) => steering.sense(e), { signal });
    return () => listening.abort();
  }, [sensing]);
  return steering;
}
