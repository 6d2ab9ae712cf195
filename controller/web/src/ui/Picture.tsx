import { useLayoutEffect, useState } from "preact/hooks";
import { artUrl, colourOf, hasArt } from "../art";
import { monogramUrl } from "../art/monogram";
import { loadOwnerPictures, onPictureLoaded, ownUrl } from "../art/ownerPictures";
import { useSession } from "./session";

/** `name` is for a thing of the owner's that is not on the board yet. */
function useArt(id: string, name?: string): string {
  const { view, scene, page } = useSession();
  loadOwnerPictures(view.game, scene.data);
  const [, redraw] = useState(0);
  const isAwaited = ownUrl(id) === "";
  useLayoutEffect(
    () => (isAwaited ? onPictureLoaded(() => redraw((n) => n + 1)) : undefined),
    [isAwaited],
  );
  const like = hasArt(view.game, id) ? id : page.likeness?.(id, scene);
  const own = name || scene.board.names[id];
  return !like && typeof own === "string" ? monogramUrl(own) : artUrl(view.game, like ?? id);
}

/** The picture of a piece, place or face. It has no alt text, so its parent needs a label. */
export function Picture(props: { id: string; size?: number; name?: string }) {
  const { id, size = 40, name } = props;
  return <img class="picture" src={useArt(id, name)} alt="" width={size} height={size} />;
}

/** A picture inside the board's SVG, centred on `x`, `y`. */
export function Sprite({ id, x, y, size }: { id: string; x: number; y: number; size: number }) {
  return <image href={useArt(id)} x={x - size / 2} y={y - size / 2} width={size} height={size} />;
}

export function useSeatColour(): (seat: string) => string {
  const { game } = useSession().view;
  return (seat) => colourOf(game, seat) ?? "var(--mist)";
}

/** A seat's figure, ringed in the colour of its light. */
export function Avatar({ seat, size = 44 }: { seat: string; size?: number }) {
  return (
    <span class="avatar" style={{ "--seat": useSeatColour()(seat) }}>
      <Picture id={seat} size={size} />
    </span>
  );
}
