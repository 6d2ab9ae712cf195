import type { Area } from "hauntable/kit";

const STARS = Array.from({ length: 26 }, (_, nth) => [(nth * 379) % 1000, (nth * 53) % 110]);
const WALL = 16;

/** The night, the garden, and a roof and walls that fit round `rooms`. */
export function Grounds({ rooms }: { rooms: readonly Area[] }) {
  const left = Math.min(...rooms.map(({ x, width }) => x - width / 2)) - WALL;
  const right = Math.max(...rooms.map(({ x, width }) => x + width / 2)) + WALL;
  const top = Math.min(...rooms.map(({ y, height }) => y - height / 2)) - WALL;
  const bottom = Math.max(...rooms.map(({ y, height }) => y + height / 2)) + WALL;
  const ridge = Math.max(5, top - 110);
  const inset = Math.min(235, (right - left) / 3);
  return (
    <>
      <rect width="1000" height="1000" fill="#2b2a6b" />
      {STARS.map(([x, y], nth) => (
        <circle cx={x} cy={y} r={1.5 + (nth % 3)} fill="#d9d0ff" opacity="0.8" />
      ))}
      <circle cx="838" cy="44" r="52" fill="#ffeeb3" opacity="0.15" />
      <circle cx="838" cy="44" r="36" fill="#ffeeb3" />
      <Bat x={842} y={36} />
      <Bat x={178} y={30} />
      <Garden top={bottom} />
      <path
        class="creepers-roof"
        d={`M${left + 60} ${top + 2}Q${left + inset - 30} ${top} ${left + inset} ${ridge}H${right - inset}Q${right - inset + 30} ${top} ${right - 60} ${top + 2}z`}
      />
      <Spire x={left + 58} y={top} />
      <Spire x={right - 58} y={top} />
      <rect
        class="creepers-walls"
        x={left}
        y={top}
        width={right - left}
        height={bottom - top}
        rx="8"
      />
    </>
  );
}

function Spire({ x, y }: { x: number; y: number }) {
  return (
    <g transform={`translate(${x} ${y})`}>
      <path class="creepers-roof" d="M-70 2Q-16-16 0-86Q16-16 70 2z" />
      <path d="M-9-8v-14a9 9 0 0 1 18 0v14z" fill="#ffc857" />
    </g>
  );
}

function Bat({ x, y }: { x: number; y: number }) {
  return (
    <path
      transform={`translate(${x} ${y}) rotate(-12)`}
      d="M-4-4l1-5 3 4 3-4 1 5q10-8 24-3q-7 3-7 10q-5-4-9 2q-7-2-12 6q-5-8-12-6q-4-6-9-2q0-7-7-10q14-5 24 3z"
      fill="#0f0b22"
    />
  );
}

function Garden({ top }: { top: number }) {
  const pickets = Array.from(
    { length: 34 },
    (_, nth) => `M${nth * 30 + 5} 850v-${46 + (nth % 2) * 12}`,
  );
  return (
    <>
      <path d={`M0 ${top - 20}Q500 ${top - 70} 1000 ${top - 20}V1000H0z`} fill="#1b4039" />
      <path class="creepers-fence" d={`M0 820h1000M0 840h1000${pickets.join("")}`} />
      <path d="M0 850Q250 838 500 848T1000 842V1000H0z" fill="#122b28" />
      <path
        class="creepers-tree"
        transform="translate(890 856)"
        d="M0 0c8-50-6-70 4-120M2-52c-30-8-40-28-62-30M-36-70l-4-30M2-76c24-4 36-22 58-24M36-92l2-28"
      />
      {[96, 690].map((x, nth) => (
        <g transform={`translate(${x} 840) scale(${1 - nth * 0.25})`}>
          <circle r="58" fill="#ffa63d" opacity="0.1" />
          <path d="M0-26l6-14" stroke="#5c8f63" stroke-width="8" stroke-linecap="round" />
          <ellipse rx="36" ry="28" fill="#e8792b" />
          <path d="M-22-2l8-12 8 12zM6-2l8-12 8 12zM-20 7q20 22 40 0q-20 8-40 0z" fill="#ffe08a" />
        </g>
      ))}
    </>
  );
}
