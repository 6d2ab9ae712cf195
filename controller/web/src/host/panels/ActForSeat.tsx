import { HOST } from "../../net";
import { useSession } from "../../ui/session";
import { ChoicePicker } from "../ChoicePicker";
import type { PanelProps } from "../panel";

export default function ActForSeat({ host, close }: PanelProps) {
  const { view, words, act } = useSession();
  const waitedFor = (seat: string) => view.asked.some((asked) => asked.seat === seat);
  const seats = Object.entries(host.choices)
    .filter(([, choices]) => choices.length)
    .sort(([one], [other]) => Number(waitedFor(other)) - Number(waitedFor(one)));
  return (
    <>
      <p class="quiet">{words.t("panel.act.how")}</p>
      {seats.map(([seat, choices]) => (
        <div key={seat} class="stack" data-seat={seat}>
          <h3>{words.title(seat)}</h3>
          <ChoicePicker
            choices={choices}
            send={async (...command) => (await act(HOST, "act", seat, ...command)) && close()}
          />
        </div>
      ))}
    </>
  );
}
