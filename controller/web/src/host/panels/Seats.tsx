import { Avatar } from "../../ui/Picture";
import { Nameplate } from "../../ui/Players";
import { useSession } from "../../ui/session";
import type { PanelProps } from "../panel";
import { SeatSettings } from "../SeatSettings";

export default function Seats({ close }: PanelProps) {
  return (
    <>
      {useSession().view.players.map((player) => (
        <div key={player.seat} class="card stack" data-seat={player.seat}>
          <div class="row">
            <Avatar seat={player.seat} />
            <Nameplate player={player} />
          </div>
          <SeatSettings player={player} onDone={close} />
        </div>
      ))}
    </>
  );
}
