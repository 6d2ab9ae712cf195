// A sheet 1000 units wide that pans under one finger and zooms under two, or by wheel and buttons.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Point } from "../board/geometry";
import { useWords } from "../ui/session";
import { clamp } from "./drawing";
import { EditorIconButton } from "./EditorIcon";

export const WIDTH = 1000;
const BORDER = 24;
const CLOSEST = 8;
/** Pixels that a pointer may slip in a tap. */
const SLIP = { finger: 8, mouse: 3 };

export interface Viewport {
  zoom: number;
  /** One pixel of the screen, in the sheet's units. */
  pixel: number;
}

/** Follows a finger that has taken hold of something. A second finger cancels the drag. */
export interface Drag {
  move(to: Point): void;
  end(at?: Point): void;
}

interface Props {
  label: string;
  height: number;
  onTap?(at: Point, lens: Viewport): void;
  /** Without a `Drag`, the finger pans. */
  onGrab(at: Point, lens: Viewport): Drag | undefined;
  children(lens: Viewport): ComponentChildren;
}

function useSize() {
  const svg = useRef<SVGSVGElement>(null);
  const [size, setSize] = useState({ width: 1, height: 1 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    observer.observe(svg.current!.parentElement!);
    return () => observer.disconnect();
  }, []);
  return { svg, size };
}

export function Canvas({ label, height, onTap, onGrab, children }: Props) {
  const { t } = useWords();
  const { svg, size } = useSize();
  const whole = { x: WIDTH / 2, y: height / 2, zoom: 1 };
  const [camera, setCamera] = useState(whole);
  const fit = Math.max(
    (WIDTH + 2 * BORDER) / (size.width || 1),
    (height + 2 * BORDER) / (size.height || 1),
  );
  const lens = { zoom: camera.zoom, pixel: fit / camera.zoom };
  const fingers = useRef(new Map<number, Point>()).current;
  const gesture = useRef<{ from: Point; moved: boolean; drag?: Drag }>(undefined);

  /** In pixels from the middle. */
  const onScreen = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top, width, height } = svg.current!.getBoundingClientRect();
    return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
  };
  const onSheet = ({ x, y }: Point) => ({
    x: camera.x + x * lens.pixel,
    y: camera.y + y * lens.pixel,
  });
  /** Brings what is at `from` on the screen to `to`, and zooms about it. */
  const carry = (from: Point, to: Point, factor: number) =>
    setCamera((was) => {
      const zoom = clamp(was.zoom * factor, 1, CLOSEST);
      const along = (axis: "x" | "y", length: number) => {
        const wanted = was[axis] + (from[axis] * fit) / was.zoom - (to[axis] * fit) / zoom;
        // The further zoomed in, the further the sheet may be panned.
        const leeway = (length / 2) * (1 - 1 / zoom ** 2);
        return clamp(wanted, length / 2 - leeway, length / 2 + leeway);
      };
      return { x: along("x", WIDTH), y: along("y", height), zoom };
    });
  const middle = { x: 0, y: 0 };

  function onPointerDown(event: PointerEvent) {
    if (event.button) return;
    svg.current!.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, onScreen(event));
    gesture.current?.drag?.end();
    gesture.current = { from: onScreen(event), moved: fingers.size > 1 };
  }

  function onPointerMove(event: PointerEvent) {
    const [was, now, held] = [fingers.get(event.pointerId), onScreen(event), gesture.current];
    if (!was || !held) return;
    if (!held.moved) {
      if (distance(held.from, now) < SLIP[event.pointerType === "mouse" ? "mouse" : "finger"])
        return;
      held.moved = true;
      held.drag = onGrab(onSheet(held.from), lens);
    }
    fingers.set(event.pointerId, now);
    const [, other] = [...fingers].find(([id]) => id !== event.pointerId) ?? [];
    if (held.drag) held.drag.move(onSheet(now));
    else if (!other) carry(was, now, 1);
    else {
      const factor = distance(now, other) / (distance(was, other) || 1);
      carry(halfway(was, other), halfway(now, other), factor);
    }
  }

  function onPointerEnd(event: PointerEvent) {
    const held = gesture.current;
    if (!fingers.delete(event.pointerId) || fingers.size || !held) return;
    gesture.current = undefined;
    const isLifted = event.type === "pointerup";
    held.drag?.end(isLifted ? onSheet(onScreen(event)) : undefined);
    if (isLifted && !held.moved) onTap?.(onSheet(held.from), lens);
  }

  function onWheel(event: WheelEvent) {
    event.preventDefault();
    const notches = clamp(event.deltaY * (event.deltaMode || event.ctrlKey ? 10 : 1), -120, 120);
    carry(onScreen(event), onScreen(event), Math.exp(-notches / 400));
  }

  const [across, down] = [size.width * lens.pixel, size.height * lens.pixel];
  return (
    <div class="box-canvas">
      <div>
        <svg
          ref={svg}
          viewBox={`${camera.x - across / 2} ${camera.y - down / 2} ${across} ${down}`}
          role="group"
          aria-label={label}
          tabindex={0}
          onKeyDown={(event) =>
            event.key === "Enter" && event.target === svg.current && onTap?.(camera, lens)
          }
          {...{ onPointerDown, onPointerMove, onWheel }}
          onPointerUp={onPointerEnd}
          onPointerCancel={onPointerEnd}
        >
          <rect class="box-sheet" width={WIDTH} height={height} rx={12} />
          {children(lens)}
        </svg>
      </div>
      <span class="box-zoom">
        <EditorIconButton
          glyph="minus"
          label={t("box.zoom.out")}
          disabled={camera.zoom <= 1}
          onClick={() => carry(middle, middle, 1 / 1.6)}
        />
        <EditorIconButton
          glyph="plus"
          label={t("box.zoom.in")}
          disabled={camera.zoom >= CLOSEST}
          onClick={() => carry(middle, middle, 1.6)}
        />
      </span>
    </div>
  );
}

export const distance = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);

const halfway = (one: Point, other: Point) => ({
  x: (one.x + other.x) / 2,
  y: (one.y + other.y) / 2,
});
