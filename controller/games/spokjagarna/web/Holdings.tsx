// A hunter's clue board, vacuum and tripwires.
import { type GameProps, Picture, useSeatColour, useWords } from "hauntable/kit";
import { CLUES, hunterAt, type Play } from "./view";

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
