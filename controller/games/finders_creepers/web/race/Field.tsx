// The hunt itself. The drawing's unit is one degree, with the crosshair at the origin.
import { useEffect, useRef, useState } from "preact/hooks";
import { play, type RacerView, Sprite, useWords } from "hauntable/kit";
import { type Aim, distance } from "./aim";
import { Targeting, type Sighting } from "./targeting";
import { Panorama } from "./Panorama";
import { useSteering } from "./steering";

/** About what a phone's camera takes in, so that ghosts stay put against the room. */
const CAMERA_VIEW = "-22 -34 44 68";
const PANORAMA_VIEW = "-30 -45 60 90";
const GHOST_SIZE = 21;
const SWAY = 3;
const IN_SIGHT = 26;
const SPARKS = [0, 45, 90, 135, 180, 225, 270, 315];

interface Props {
  racer: RacerView;
  stream: MediaStream | null;
  onBlast(ghost: string): void;
}

function useSighting(props: Props): Sighting {
  const steering = useSteering(props.stream !== null);
  const latest = useRef(props);
  latest.current = props;
  const [sighting, setSighting] = useState<Sighting>({
    aim: { yaw: 0, pitch: 0 },
    ghosts: [],
    puffs: [],
    charge: 0,
  });
  useEffect(() => {
    const hunt = new Targeting(matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : SWAY);
    let before: number | undefined;
    let frame = requestAnimationFrame(function step(milliseconds) {
      const now = milliseconds / 1000;
      const next = hunt.look(latest.current.racer, steering.advance(now - (before ?? now)), now);
      before = now;
      if (next.blasted) {
        play("race-blast");
        latest.current.onBlast(next.blasted);
      }
      // A picture that stands still is not drawn again.
      setSighting((shown) => (JSON.stringify(shown) === JSON.stringify(next) ? shown : next));
      frame = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(frame);
  }, []);
  return sighting;
}

function Viewfinder({ stream }: { stream: MediaStream }) {
  const video = useRef<HTMLVideoElement>(null);
  useEffect(() => {
    if (video.current) video.current.srcObject = stream;
  }, [stream]);
  return <video ref={video} autoplay muted playsinline aria-hidden="true" />;
}

function Crosshair({ reach, charge }: { reach: number; charge: number }) {
  const ticks = `M${-reach - 3} 0h4M${reach + 3} 0h-4M0 ${-reach - 3}v4M0 ${reach + 3}v-4`;
  return (
    <g class="race-crosshair">
      <circle class="race-edge" r={reach} />
      <circle r={reach} />
      <path d={ticks} />
      {charge > 0 && (
        <circle class="race-charge" r={reach} pathLength={1} stroke-dasharray={`${charge} 1`} />
      )}
    </g>
  );
}

function Pointer({ to, reach }: { to: Aim; reach: number }) {
  const angle = (Math.atan2(-to.pitch, to.yaw) * 180) / Math.PI;
  const transform = `rotate(${angle}) translate(${Math.min(reach + 6.5, 15)})`;
  return <path class="race-pointer" d="M-2-1.3h4v-2.7l5 4-5 4v-2.7h-4z" transform={transform} />;
}

export function Field(props: Props) {
  const { t } = useWords();
  const { racer, stream } = props;
  const { aim, ghosts, puffs, charge } = useSighting(props);
  const nearest = ghosts[0];
  const at = ({ yaw, pitch }: Aim) => `translate(${yaw} ${-pitch})`;
  return (
    <div class="race-field">
      {stream && <Viewfinder stream={stream} />}
      <svg viewBox={stream ? CAMERA_VIEW : PANORAMA_VIEW} role="img" aria-label={t("race.field")}>
        {!stream && <Panorama aim={aim} />}
        {ghosts.map((ghost) => (
          <g key={ghost.id} class="race-ghost" transform={at(ghost)}>
            <circle r={GHOST_SIZE * 0.68} />
            <circle r={GHOST_SIZE * 0.56} />
            <Sprite id={ghost.kind} x={0} y={0} size={GHOST_SIZE} />
          </g>
        ))}
        {puffs.map((puff) => (
          <g key={puff.id} transform={at(puff)}>
            <g class="race-puff">
              {SPARKS.map((angle) => (
                <path d="M7 0h5" transform={`rotate(${angle})`} />
              ))}
            </g>
          </g>
        ))}
        <Crosshair reach={racer.reach} charge={charge} />
        {nearest && distance(nearest) > IN_SIGHT && <Pointer to={nearest} reach={racer.reach} />}
      </svg>
    </div>
  );
}
