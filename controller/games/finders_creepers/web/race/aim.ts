/** A direction in degrees: `yaw` to the right, `pitch` upwards. */
export interface Aim {
  yaw: number;
  pitch: number;
}

const RADIAN = Math.PI / 180;

/** The same angle, from -180 up to 180. */
export function wrap(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}

/** Where `target` lies as seen from `aim`. */
export function offset(target: Aim, aim: Aim): Aim {
  return { yaw: wrap(target.yaw - aim.yaw), pitch: target.pitch - aim.pitch };
}

export function distance({ yaw, pitch }: Aim): number {
  return Math.hypot(yaw, pitch);
}

/**
 * Where the back camera points. `alpha` alone will not do: on an upright phone it leaps about,
 * trading places with `gamma`.
 */
export function facing(alpha: number, beta: number, gamma: number): Aim {
  const { sin, cos } = Math;
  const [a, b, g] = [alpha * RADIAN, beta * RADIAN, gamma * RADIAN];
  const east = -cos(a) * sin(g) - sin(a) * sin(b) * cos(g);
  const north = -sin(a) * sin(g) + cos(a) * sin(b) * cos(g);
  return { yaw: Math.atan2(east, north) / RADIAN, pitch: Math.asin(-cos(b) * cos(g)) / RADIAN };
}
