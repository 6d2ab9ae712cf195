import { HOST } from "../../net";
import { ChoiceButton } from "../../ui/Choices";
import { useSession } from "../../ui/session";
import type { PanelProps } from "../panel";

export default function LostPieces({ host, close }: PanelProps) {
  const { words, act } = useSession();
  return (
    <div class="stack list">
      <p class="quiet">{words.t(host.missing.length ? "panel.lost.how" : "panel.lost.none")}</p>
      {host.missing.map((choice) => (
        <ChoiceButton
          choice={choice}
          send={async () => (await act(HOST, "lose", ...choice.args)) && close()}
        />
      ))}
    </div>
  );
}
