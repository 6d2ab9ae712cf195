import { Avatar, type RaceView, useWords } from "hauntable/kit";

/** Best first. `brief` is the row of faces over the hunt. */
export function Scores({ race, brief = false }: { race: RaceView; brief?: boolean }) {
  const { t, name } = useWords();
  return (
    <ol class={brief ? "race-scores brief" : "race-scores"} aria-label={t("race.scores")}>
      {race.scores.map(({ seat, count }) => (
        <li key={seat} data-seat={seat}>
          <Avatar seat={seat} size={brief ? 28 : 40} />
          <span class={brief ? "sr-only" : "race-name"}>{name(seat)}</span>
          <b>{count}</b>
        </li>
      ))}
    </ol>
  );
}
