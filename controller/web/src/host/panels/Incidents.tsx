import { useWords } from "../../ui/session";
import type { PanelProps } from "../panel";

export default function Incidents({ host }: PanelProps) {
  const { t, say, title } = useWords();
  if (!host.mishaps.length) return <p class="quiet">{t("panel.why.none")}</p>;
  return (
    <ul class="stack">
      {[...host.mishaps].reverse().map(({ turn_number, seat, attempt, reason, why }) => (
        <li class="card mishap">
          <small>
            {t("panel.why.turn", { number: turn_number })}
            {seat && ` · ${title(seat)}`}
          </small>
          <p>{say(why)}</p>
          <code>{attempt ? `${attempt} → ${reason}` : reason}</code>
        </li>
      ))}
    </ul>
  );
}
