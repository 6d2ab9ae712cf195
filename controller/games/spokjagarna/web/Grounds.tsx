// The picture under the spaces: the garden at night, and the house with its roof off.
import type { JSX } from "preact";
import { MAP } from "./geometry";
import type { Ornament, Room } from "./view";

const INK = "#120e26";

const ORNAMENTS: Record<Ornament["kind"], JSX.Element> = {
  tree: (
    <g stroke-linecap="round">
      <ellipse cy="27" rx="24" ry="7" fill={INK} opacity="0.4" />
      <path d="M-20 8a14 14 0 0 1-3-24a19 19 0 0 1 35-10a17 17 0 0 1 10 32z" fill="#27635a" />
      <path d="M-15-18a12 12 0 0 1 17-9" fill="none" stroke="#4b9780" stroke-width="4" />
      <path d="M0 26V-6M0 8l-11-11M0 2l11-12" fill="none" stroke="#3a2540" stroke-width="6" />
    </g>
  ),
  bush: (
    <g>
      <path d="M-21 12a11 11 0 0 1 3-20a14 14 0 0 1 26-4a13 13 0 0 1 13 24z" fill="#235a50" />
      <path d="M-8 0h.1M4 0h.1" stroke="#ffe08a" stroke-width="6" stroke-linecap="round" />
    </g>
  ),
  grave: (
    <g transform="rotate(-6)">
      <ellipse cy="18" rx="20" ry="6" fill={INK} opacity="0.45" />
      <path d="M-13 18V-6a13 13 0 0 1 26 0v24z" fill="#7d7f9e" stroke={INK} stroke-width="2" />
      <path d="M0-10V9M-6-3H6" stroke="#45446a" stroke-width="3.5" stroke-linecap="round" />
    </g>
  ),
  pumpkin: (
    <g>
      <circle r="25" fill="#ffb347" opacity="0.12" />
      <path d="M0-10q0-7 5-9" fill="none" stroke="#4b9780" stroke-width="4" />
      <ellipse rx="17" ry="13" fill="#cf6a24" />
      <ellipse rx="8" ry="13" fill="#e8842f" />
      <path d="M-10-1l4-6l3 6zM10-1l-4-6l-3 6zM-9 3q9 10 18 0q-9 4-18 0z" fill="#ffe9a8" />
    </g>
  ),
  pond: (
    <g>
      <path
        d="M-38 2c-4-20 24-20 40-17s40-2 37 15s-22 22-40 18s-34 2-37-16z"
        fill="#2b5f8f"
        stroke="#16303f"
        stroke-width="4"
      />
      <path d="M-22-3h15M-12 6h20" stroke="#9fd4f5" stroke-width="3" stroke-linecap="round" />
      <path d="M22 0l8-4a9 7 0 1 0 0 7z" fill="#4b9780" />
    </g>
  ),
  moon: (
    <g fill="#fff3c4">
      <circle r="30" opacity="0.08" />
      <path d="M4-19a19 19 0 1 0 14 27a16 16 0 0 1-14-27z" />
    </g>
  ),
};

const FLOORS: Record<Room["floor"], { size: number; colour: string; marks: JSX.Element }> = {
  boards: {
    size: 72,
    colour: "#5b3b3c",
    marks: (
      <path
        d="M0 1h72M0 19h72M0 37h72M0 55h72M14 1v18M50 19v18M30 37v18M64 55v18"
        stroke="#452b31"
        stroke-width="2"
      />
    ),
  },
  carpet: {
    size: 28,
    colour: "#54306a",
    marks: <path d="M14 7l6 7l-6 7l-6-7z" fill="#633b7c" />,
  },
  tiles: {
    size: 44,
    colour: "#33335c",
    marks: <path d="M0 0h22v44h22V22H0z" fill="#41426f" />,
  },
  stone: {
    size: 56,
    colour: "#39465e",
    marks: <path d="M0 1h56M0 29h56M12 1v28M40 29v28" stroke="#2a3449" stroke-width="3" />,
  },
};

/** Patterns for the lawn and the floors. `prefix` keeps two boards on one page apart. */
export function Textures({ prefix }: { prefix: string }) {
  return (
    <defs>
      <radialGradient id={`${prefix}lawn`} r="0.75">
        <stop offset="0.35" stop-color="#22504a" />
        <stop offset="1" stop-color="#132b36" />
      </radialGradient>
      <radialGradient id={`${prefix}lamp`} r="0.7">
        <stop stop-color="#ffc857" stop-opacity="0.2" />
        <stop offset="1" stop-color={INK} stop-opacity="0.4" />
      </radialGradient>
      <pattern id={`${prefix}grass`} width="97" height="83" patternUnits="userSpaceOnUse">
        <path
          d="M14 22l-3-8m6 8v-10m3 10l4-7M62 64l-3-7m6 7l2-9M76 18l-2-6m5 6l3-6"
          stroke="#3c7a68"
          stroke-opacity="0.45"
          stroke-width="2"
          stroke-linecap="round"
        />
      </pattern>
      {Object.entries(FLOORS).map(([floor, { size, colour, marks }]) => (
        <pattern id={prefix + floor} width={size} height={size} patternUnits="userSpaceOnUse">
          <rect width={size} height={size} fill={colour} />
          {marks}
        </pattern>
      ))}
    </defs>
  );
}

export function Garden({ prefix, scenery }: { prefix: string; scenery: readonly Ornament[] }) {
  const { left, top, side } = MAP;
  const plot = { x: left + 3, y: top + 3, width: side - 6, height: side - 6, rx: 34 };
  return (
    <>
      <rect {...plot} fill={`url(#${prefix}lawn)`} stroke="#3a6b62" stroke-width="5" />
      <rect {...plot} fill={`url(#${prefix}grass)`} />
      {scenery.map(({ kind, x, y }) => (
        <g transform={`translate(${left + x * side} ${top + y * side})`}>{ORNAMENTS[kind]}</g>
      ))}
    </>
  );
}

export function House({ prefix, rooms }: { prefix: string; rooms: readonly Room[] }) {
  const { left, top, side } = MAP;
  const boxes = rooms.map(({ x, y, width, height }) => ({
    x: left + x * side,
    y: top + y * side,
    width: width * side,
    height: height * side,
  }));
  const outlines = (colour: string, width: number) => (
    <g fill="none" stroke={colour} stroke-width={width} stroke-linejoin="round">
      {boxes.map((box) => (
        <rect {...box} />
      ))}
    </g>
  );
  return (
    <>
      <g transform="translate(5 9)" opacity="0.5">
        {outlines(INK, 26)}
      </g>
      {outlines(INK, 24)}
      {outlines("#8373bd", 17)}
      {boxes.map((box, index) => (
        <>
          <rect {...box} fill={`url(#${prefix}${rooms[index]!.floor})`} />
          <rect {...box} fill={`url(#${prefix}lamp)`} />
          <Cobweb {...box} corner={(index * 3) % 4} />
        </>
      ))}
      {outlines(INK, 9)}
      {outlines("#8373bd", 4)}
    </>
  );
}

function Cobweb(props: { x: number; y: number; width: number; height: number; corner: number }) {
  const [right, low] = [props.corner % 2, Math.floor(props.corner / 2)];
  const [x, y] = [props.x + right * props.width, props.y + low * props.height];
  return (
    <path
      transform={`translate(${x} ${y}) scale(${1 - 2 * right} ${1 - 2 * low})`}
      d="M0 0l36 15M0 0l15 36M0 0l28 28M38 0q-8 5-5 14q-9 2-8 11q-9-1-11 8q-9-3-14 5M22 0q-5 3-3 8q-5 1-5 6q-5 0-6 5q-5-2-8 3"
      fill="none"
      stroke="#e6defc"
      stroke-opacity="0.35"
      stroke-width="1.5"
    />
  );
}
