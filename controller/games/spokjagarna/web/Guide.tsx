// The sheet that counts the clues.
import { type GameProps, Picture, useWords } from "hauntable/kit";
import { CLUES, filesOf, hunterAt, type Play, tally } from "./view";

/** Nothing here is secret: it is the box's count less what lies face up. */
export function Guide(scene: GameProps<Play> & { seat?: string }) {
  const { t } = useWords();
  const { play, seat } = scene;
  const { tokens = {}, die = [] } = filesOf(scene).clues ?? {};
  const shed = play?.shed ?? [];
  const faceUp = [...shed, ...(play?.hunters.flatMap(({ clues }) => clues) ?? [])];
  const held = hunterAt(play, seat ?? null)?.clues;
  const count = die.filter((face) => held?.includes(face)).length;
  return (
    <div class="stack">
      {held && <p>{t("page.odds", { count, faces: die.length })}</p>}
      <h3>{t("page.still-hidden")}</h3>
      <Counts counts={Object.entries(tokens).map(([id, all]) => [id, all - tally(faceUp, id)])} />
      <h3>{t("page.in-shed")}</h3>
      <Counts counts={CLUES.map((id) => [id, tally(shed, id)])} />
      {play && <p class="quiet">{t("page.bag", { count: play.bag })}</p>}
    </div>
  );
}

function Counts({ counts }: { counts: [string, number][] }) {
  const { t, title } = useWords();
  const some = counts.filter(([, count]) => count > 0);
  if (!some.length) return <p class="quiet">{t("page.empty")}</p>;
  return (
    <ul class="spok-counts">
      {some.map(([id, count]) => (
        <li class="card row">
          <Picture id={id} />
          <span>{title(id)}</span>
          <b>{count}</b>
        </li>
      ))}
    </ul>
  );
}
