// A hunter's clue board, and the sheet that counts the clues.
import { Picture, useSeatColour, useWords } from "../../ui/kit";
import type { GameProps } from "../contract";
import { CLUES, filesOf, hunterAt, type Play, tally } from "./view";

export function Holdings({ play, seat }: GameProps<Play> & { seat: string }) {
  const { t, title } = useWords();
  const colour = useSeatColour()(seat);
  const { clues = [], vacuum = false, tripwires = 0 } = hunterAt(play, seat) ?? {};
  return (
    <div class="spok-holdings" data-holdings={seat} style={{ "--seat": colour }}>
      <span
        class="spok-clue-board"
        role="img"
        aria-label={clues.length ? t("page.clue-board", { clues }) : t("page.no-clues")}
      >
        {CLUES.map((clue) => (
          <span data-clue={clue} data-held={clues.includes(clue)}>
            <Picture id={clue} />
          </span>
        ))}
      </span>
      {vacuum && (
        <span class="spok-kept" role="img" aria-label={title("vacuum")}>
          <Picture id="vacuum" />
        </span>
      )}
      {tripwires > 0 && (
        <span class="spok-kept" role="img" aria-label={t("page.tripwires", { count: tripwires })}>
          <Picture id="tripwire" />
          {tripwires > 1 && <b>{tripwires}</b>}
        </span>
      )}
    </div>
  );
}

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
