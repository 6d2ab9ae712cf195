import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Picture } from "../../ui/Picture";
import { useWords } from "../../ui/session";
import type { EnrolmentStatus, Unread } from "./enrolmentApi";

export function Replace({
  standing: { unread },
  order,
  close,
}: EnrolmentStatus & { close(): void }) {
  const { t } = useWords();
  const [picked, pick] = useState<Unread>();
  if (picked) {
    const [piece, home] = picked;
    return (
      <div class="stack">
        <div class="stack tags-request">
          <Picture id={piece} size={96} />
          <p>{t("tags.replace.how", { piece, home })}</p>
        </div>
        <Button kind="primary" onClick={async () => (await order("replace", ...picked)) && close()}>
          {t("tags.replace.do")}
        </Button>
        <Button kind="quiet" onClick={() => pick(undefined)}>
          {t("tags.back")}
        </Button>
      </div>
    );
  }
  return (
    <div class="stack list">
      <p class="quiet">{t(unread.length ? "tags.replace.which" : "tags.replace.none")}</p>
      {unread.map(([piece, home]) => (
        <Button key={`${piece} ${home}`} art={piece} onClick={() => pick([piece, home])}>
          {t("tags.replace", { piece, home })}
        </Button>
      ))}
    </div>
  );
}
