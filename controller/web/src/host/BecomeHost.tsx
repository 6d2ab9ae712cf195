import { useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { useSession } from "../ui/session";
import { Sheet } from "../ui/Sheet";

export function BecomeHost({ onClose }: { onClose(): void }) {
  const { client, state, words, attempt } = useSession();
  const { t } = words;
  const [pin, setPin] = useState("");
  const [pressing, setPressing] = useState(false);

  async function askByPress() {
    setPressing(true);
    await attempt(client.becomeHost({ press: true }));
    setPressing(false);
  }
  function sendPin(event: Event) {
    event.preventDefault();
    void attempt(client.becomeHost({ pin }));
    setPin("");
  }
  return (
    <Sheet title={t("pages.host.become")} onClose={onClose}>
      <p class="quiet">{t("pages.host.what")}</p>
      <Button
        kind="primary"
        icon={pressing ? "wait" : "hand"}
        onClick={() => pressing || askByPress()}
      >
        {t(pressing ? "pages.host.press-now" : "pages.host.by-press")}
      </Button>
      {state.server?.pin && (
        <form class="row" onSubmit={sendPin}>
          <input
            type="password"
            inputMode="numeric"
            autocomplete="off"
            aria-label={t("pages.host.pin")}
            placeholder={t("pages.host.pin")}
            value={pin}
            onInput={(event) => setPin(event.currentTarget.value)}
          />
          <Button type="submit" icon="key" disabled={!pin}>
            {t("pages.host.unlock")}
          </Button>
        </form>
      )}
      <p class="quiet">{t("pages.host.by-link")}</p>
    </Sheet>
  );
}
