import { useRef, useState } from "preact/hooks";
import { Refusal } from "../../net";
import { AskingButton, Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { Picture } from "../../ui/Picture";
import { useSession, useWords } from "../../ui/session";
import type { EnrolmentStatus, Tally } from "./enrolmentApi";

const WALK_LABELS = { none: "tags.walk", begun: "tags.walk.on", done: "tags.walk.again" };

export function Overview({ standing, order }: EnrolmentStatus) {
  const { t, say } = useWords();
  const { readers, places, walk, tallies, trouble } = standing;
  const usual = tallies.filter(([, , , extra]) => !extra);
  const extras = tallies.filter(([, , , extra]) => extra);
  const lacks = (some: Tally[]) => some.some(([, tagged, wanted]) => tagged < wanted);
  const mustWalk = !readers || walk === "begun";
  return (
    <div class="stack">
      {trouble && (
        <p class="card tags-note" role="alert">
          {say(trouble)}
        </p>
      )}
      <h3>{t("tags.readers")}</h3>
      <p>{t("tags.readers.count", { done: readers, total: places })}</p>
      <div class="choices">
        <Button kind={mustWalk ? "primary" : "plain"} onClick={() => order("walk")}>
          {t(WALK_LABELS[walk])}
        </Button>
        {walk !== "none" && (
          <AskingButton
            icon="close"
            label={t("tags.forget")}
            question={t("tags.forget.sure")}
            onSure={() => order("forget")}
          />
        )}
      </div>
      <h3>{t("tags.pieces")}</h3>
      {lacks(tallies) && (
        <Button kind={!mustWalk && lacks(usual) ? "primary" : "plain"} onClick={() => order("tag")}>
          {t(tallies.some(([, tagged]) => tagged) ? "tags.start.on" : "tags.start")}
        </Button>
      )}
      <Sheets />
      <p class="quiet">{t("tags.again")}</p>
      <Kinds tallies={usual} order={order} />
      {extras.length > 0 && <h3>{t("tags.extras")}</h3>}
      <Kinds tallies={extras} order={order} />
    </div>
  );
}

function Kinds({ tallies, order }: { tallies: Tally[]; order: EnrolmentStatus["order"] }) {
  const { t, title } = useWords();
  return (
    <>
      {tallies.map(([kind, done, total]) => (
        <button class="card row tags-kind" data-kind={kind} onClick={() => order("tag", kind)}>
          <Picture id={kind} size={34} />
          <span>{title(kind)}</span>
          {done === total && <Icon name="check" />}
          <small>{t("tags.count", { done, total })}</small>
        </button>
      ))}
    </>
  );
}

/** Export and import. What is wrong with a file stays on show, since it names a line to mend. */
function Sheets() {
  const { client, attempt, words } = useSession();
  const picker = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState("");

  async function save() {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await (await client.hostFetch("GET", "tags/csv")).blob());
    link.download = "hauntable-tags.csv";
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  async function load(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    setOutcome("");
    try {
      const route = `tags/csv?name=${encodeURIComponent(file.name)}`;
      type Imported = { count: number; warnings: string[] };
      const { count, warnings } = await client.hostCall<Imported>("POST", route, file);
      setOutcome([words.t("tags.imported", { count }), ...warnings].join(" "));
    } catch (error) {
      if (!(error instanceof Refusal) || error.reason !== "bad-input") throw error;
      setOutcome(error.message);
    } finally {
      // Cleared, since a browser ignores a second pick of the same file.
      input.value = "";
    }
  }

  return (
    <>
      <div class="choices">
        <Button icon="down" onClick={() => attempt(save())}>
          {words.t("tags.export")}
        </Button>
        <Button icon="up" onClick={() => picker.current?.click()}>
          {words.t("tags.import")}
        </Button>
      </div>
      <input
        ref={picker}
        type="file"
        accept=".csv,.tsv,.txt,text/csv"
        hidden
        onChange={(event) => attempt(load(event.currentTarget))}
      />
      {outcome && (
        <p class="card tags-note" role="alert">
          {outcome}
        </p>
      )}
    </>
  );
}
