import { useEffect, useRef } from "preact/hooks";
import { useAreas } from "../board/BoardView";
import { outline } from "../board/geometry";
import type { Area } from "../games/contract";
import { useSession } from "../ui/session";

const BEAT_MS = 200;

/** `Look` in controller/outputs/lights: `levels` has a brightness from 0 to 9 for each beat. */
interface Look {
  colour: string;
  levels: string;
}

/** The table's LEDs, as a rim of light round each lit place. */
export function Lights() {
  const looks = (useSession().state.panels.leds ?? {}) as Record<string, Look>;
  const areas = useAreas();
  return (
    <g aria-hidden="true">
      {Object.entries(looks).map(([place, look]) => {
        const area = areas.get(place);
        return area && <Led key={place} place={place} area={area} {...look} />;
      })}
    </g>
  );
}

function Led({ place, area, colour, levels }: Look & { place: string; area: Area }) {
  const rim = useRef<SVGGElement>(null);
  // The eye sees a dim LED as brighter than a screen would show the same share of light.
  const opacities = [...levels].map((level) => Math.sqrt(Number(level) / 9));
  useEffect(() => {
    if (levels.length < 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const beats = [...opacities, opacities[0]].map((opacity) => ({ opacity, easing: "step-end" }));
    const timing = { duration: levels.length * BEAT_MS, iterations: Infinity };
    const animation = rim.current?.animate(beats, timing);
    return () => animation?.cancel();
  }, [levels]);
  return (
    <g ref={rim} class="led" stroke={colour} opacity={Math.max(...opacities)} data-led={place}>
      <rect class="led-halo" {...outline(area, 3)} />
      <rect {...outline(area, 1)} />
    </g>
  );
}
