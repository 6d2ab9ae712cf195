import { QR_URL } from "../net";
import { useSession } from "../ui/session";

export function JoinCode() {
  const { state, words } = useSession();
  return (
    <div class="invitation">
      <img src={QR_URL} alt={words.t("pages.qr")} />
      <p>
        {words.t("pages.scan")}
        <b>{state.server?.short.replace(/^http:\/\/|\/$/g, "")}</b>
      </p>
    </div>
  );
}
