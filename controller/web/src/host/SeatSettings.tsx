import { HOST, type Player } from "../net";
import { Button, Segments } from "../ui/Button";
import { useSession } from "../ui/session";

const HANDICAPS = [0, 1, 2, 3];
const BOT_LEVELS = [1, 2, 3];

/** What the host can change about one seat. */
export function SeatSettings({ player, onDone }: { player: Player; onDone(): void }) {
  const { view, words, act } = useSession();
  const { t } = words;
  const { seat, control } = player;
  const inLobby = view.stage === "lobby";
  const order = view.players.map((each) => each.seat);
  const place = order.indexOf(seat);
  const command = (verb: string, ...args: string[]) => act(HOST, verb, ...args);
  const moveUp = () =>
    command(
      "order",
      ...order.slice(0, place - 1),
      seat,
      order[place - 1]!,
      ...order.slice(place + 1),
    );
  return (
    <>
      {control !== "bot" && (
        <Segments
          label={t("pages.handicap")}
          values={HANDICAPS}
          chosen={player.handicap}
          describe={(steps) => "★".repeat(steps) || t("pages.handicap.none")}
          onChoose={(steps) => command("handicap", seat, String(steps))}
        />
      )}
      {(control === "bot" || !inLobby) && (
        <Segments
          label={t(control === "bot" ? "pages.bot.level" : "pages.bot.take-over")}
          values={BOT_LEVELS}
          chosen={control === "bot" ? player.level : 0}
          describe={(level) => t(`pages.bot.${level}`)}
          onChoose={(level) => command("bot", seat, String(level))}
        />
      )}
      {inLobby && place > 0 && (
        <Button icon="up" onClick={moveUp}>
          {t("pages.move-up")}
        </Button>
      )}
      {inLobby ? (
        <Button icon="close" onClick={() => command("remove", seat).then(onDone)}>
          {t("pages.remove")}
        </Button>
      ) : (
        <Button icon="phone" onClick={() => command("hand-over", seat).then(onDone)}>
          {t("pages.hand-over")}
        </Button>
      )}
    </>
  );
}
