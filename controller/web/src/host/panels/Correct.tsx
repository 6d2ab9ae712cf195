import { HOST } from "../../net";
import { useSession } from "../../ui/session";
import { ChoicePicker } from "../ChoicePicker";
import type { PanelProps } from "../panel";

export default function Correct({ host, close }: PanelProps) {
  const { words, act } = useSession();
  return (
    <>
      <p class="quiet">{words.t("panel.correct.how")}</p>
      <ChoicePicker
        choices={host.corrections}
        send={async (...command) => (await act(HOST, "correct", ...command)) && close()}
      />
    </>
  );
}
