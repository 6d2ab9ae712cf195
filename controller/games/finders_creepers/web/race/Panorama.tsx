// A haunted hall that goes all the way round. One unit is one degree, and 0 is eye level.
import { Sprite } from "hauntable/kit";
import { type Aim, wrap } from "./aim";

const INK = "#120d28";
const WOOD = "#4a3050";
const FLOOR = 30;

function Window({ moon }: { moon?: boolean }) {
  return (
    <>
      <path d="M-11 10v-30q11-18 22 0v30z" fill="#2c4a8a" stroke={INK} stroke-width="1.6" />
      {moon && <circle cx="3" cy="-15" r="5.5" fill="#fff3b8" />}
      <path d="M-10 9q8-9 20-3v3zM-5 6V-2l-3-4m3 5l4-5" fill={INK} stroke={INK} />
      <path d="M0-29v39M-11-8h22" stroke={INK} />
      <path d="M-17-32h13q-1 20-9 27l3 23h-7zM17-32H4q1 20 9 27l-3 23h7z" fill="#7a2f55" />
      <path d="M-19-32h38" stroke="#b98a3f" stroke-width="1.4" />
    </>
  );
}

const door = (
  <>
    <path d="M-12 30v-42q12-16 24 0v42z" fill={INK} stroke={WOOD} stroke-width="2.4" />
    <path d="M-11 30v-41l10-2v47z" fill="#5f3d5c" />
    <circle cx="-3" cy="11" r="1" fill="#ffc857" />
    <path d="M3.5 2v1M7 2v1" stroke="#ffc857" stroke-width="1.6" />
  </>
);

const portrait = (
  <>
    <ellipse cy="-14" rx="9" ry="12" fill="#241a48" stroke="#b98a3f" stroke-width="1.6" />
    <g opacity=".35">
      <Sprite id="unknown" x={0} y={-15} size={12} />
    </g>
    <path d="M-15 30V8h30v22h-6V19q-9-9-18 0v11z" fill="#4d4876" />
    <path d="M-9 30V19q9-9 18 0v11z" fill={INK} />
    <path d="M-5 30q-3-5 2-9l1 3q1-5 3-7 0 4 3 7 3 3 1 6z" fill="#3fae78" />
    <path d="M-17 8h34" stroke="#67619a" stroke-width="2.4" />
  </>
);

const stairs = (
  <>
    <path d="M-18 30v-6h6v-6h6v-6h6V6h6V0h6v-6h6v36z" fill={WOOD} />
    <path d="M-17 13l33-33M-15 11v13M-9 5v13M-3-1v13M3-7V6M9-13V0M15-19v13" stroke="#6f4c6c" />
  </>
);

const candles = (
  <>
    <circle cy="-15" r="8" fill="#ffc857" opacity=".1" />
    <path d="M-3-9q3 6 6 0M0-6v3" fill="none" stroke="#b98a3f" />
    <path d="M-3-10v-4M3-10v-4" stroke="#f6f1ff" stroke-width="1.4" />
    <path d="M-3-16v-1M3-16v-1" stroke="#ffc857" stroke-width="1.6" />
    <path
      d="M0-46v13M0-46l-10 9M0-46l10 9M-4-42l4 2 4-2M-8-39l8 3 8-3"
      fill="none"
      stroke="#8478bd"
      stroke-width=".4"
    />
  </>
);

const BAYS = [<Window moon />, portrait, door, <Window />, stairs, door];
const BAY = 360 / BAYS.length;

export function Panorama({ aim }: { aim: Aim }) {
  return (
    <g transform={`translate(0 ${aim.pitch})`} stroke-linecap="round">
      <path d="M-200-150h400v300h-400z" fill="#1a1338" />
      <path d={`M-200-46h400V${FLOOR}h-400z`} fill="#2f2560" />
      <path d={`M-200 16h400V${FLOOR}h-400z`} fill="#261c4d" stroke={WOOD} />
      <path d={`M-200 ${FLOOR}h400v120h-400z`} fill="#35233f" />
      <path
        d="M-200 35h400m-400 7h400m-400 10h400m-400 14h400"
        stroke="#281a33"
        stroke-width=".7"
      />
      {BAYS.map((bay, index) => (
        <g transform={`translate(${wrap(index * BAY - aim.yaw)})`}>
          {bay}
          <g transform={`translate(${BAY / 2})`}>{candles}</g>
        </g>
      ))}
    </g>
  );
}
