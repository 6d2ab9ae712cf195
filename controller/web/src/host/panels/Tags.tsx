import { useSession } from "../../ui/session";
import type { PanelProps } from "../panel";
import "./Tags.css";
import { useEnrolmentApi } from "./enrolmentApi";
import { Overview } from "./TagsOverview";
import { Replace } from "./TagsReplace";
import { TaskStep } from "./TagsStep";

export default function Tags({ close }: PanelProps) {
  const { state, view, words } = useSession();
  if (state.server?.simulated) return <p class="quiet">{words.t("tags.simulated")}</p>;
  if (view.stage === "dealing") return <p class="quiet">{words.t("tags.dealing")}</p>;
  return <RealTags key={view.stage} inLobby={view.stage === "lobby"} close={close} />;
}

function RealTags({ inLobby, close }: { inLobby: boolean; close(): void }) {
  const desk = useEnrolmentApi();
  if (!desk) return null;
  if (!inLobby) return <Replace {...desk} close={close} />;
  const { step } = desk.standing;
  return step ? <TaskStep {...desk} step={step} /> : <Overview {...desk} />;
}
