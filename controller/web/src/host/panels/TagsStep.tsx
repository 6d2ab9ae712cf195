import { Button } from "../../ui/Button";
import { Picture } from "../../ui/Picture";
import { useWords } from "../../ui/session";
import type { Step, EnrolmentStatus } from "./enrolmentApi";

export function TaskStep({ standing, order, step }: EnrolmentStatus & { step: Step }) {
  const { t, say } = useWords();
  const { subject, done, total } = step;
  const count = t("tags.count", { done, total });
  return (
    <div class="stack tags-step" data-subject={subject}>
      <div class="row">
        <progress value={done} max={total} aria-label={count} />
        <small>{count}</small>
      </div>
      <div class="stack tags-request" role="status">
        <Picture id={subject ?? "logo"} size={96} />
        <p>{say(step.text)}</p>
        {step.note && <p class="card tags-note">{say(step.note)}</p>}
      </div>
      <div class="choices">
        <Button icon="undo" disabled={!step.can_undo} onClick={() => order("undo")}>
          {t("tags.undo")}
        </Button>
        {subject && (
          <Button icon="next" onClick={() => order("skip")}>
            {t(standing.is_walking ? "tags.walk.skip" : "tags.skip")}
          </Button>
        )}
      </div>
      <Button kind={subject ? "quiet" : "primary"} onClick={() => order("stop")}>
        {t(subject ? "tags.stop" : "tags.finish")}
      </Button>
    </div>
  );
}
