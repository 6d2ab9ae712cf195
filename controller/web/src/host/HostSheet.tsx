import { HOST, type HostView } from "../net";
import { AskingButton, Button } from "../ui/Button";
import { useSession } from "../ui/session";
import { Sheet } from "../ui/Sheet";
import { usePanels } from "./Panels";

export function HostSheet({ host, onClose }: { host: HostView; onClose(): void }) {
  const { client, view, words, act } = useSession();
  const { t } = words;
  const panels = usePanels(host, onClose);
  const command = (verb: string) => async () => (await act(HOST, verb)) && onClose();

  if (panels.opened) return panels.opened;
  const inGame = view.stage === "playing" || view.stage === "dealing";
  return (
    <Sheet title={t("pages.host.title")} onClose={onClose}>
      <div class="tiles">
        {view.stage === "playing" && (
          <Button
            icon={view.hold ? "play" : "pause"}
            onClick={command(view.hold ? "resume" : "pause")}
          >
            {t(view.hold ? "pages.host.resume" : "pages.host.pause")}
          </Button>
        )}
        {host.can_undo && (
          <AskingButton
            icon="undo"
            label={t("pages.host.undo")}
            question={t(view.winner ? "pages.host.undo.won" : "pages.host.undo.sure")}
            onSure={command("undo")}
          />
        )}
        {panels.buttons}
        {view.stage === "playing" && (
          <Button icon="box" onClick={command("pack")}>
            {t("pages.host.pack")}
          </Button>
        )}
        {inGame && (
          <AskingButton
            icon="close"
            label={t("pages.host.abandon")}
            question={t("pages.host.abandon.sure")}
            onSure={command("abandon")}
          />
        )}
      </div>
      <Button kind="quiet" icon="key" onClick={() => (client.stopHosting(), onClose())}>
        {t("pages.host.stop")}
      </Button>
    </Sheet>
  );
}
