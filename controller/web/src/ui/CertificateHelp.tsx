import { Icon } from "./Icon";
import { useWords } from "./session";
import { Sheet } from "./Sheet";

/** How to install the certificate that the daemon has made, so that the browser stops warning. */
export function CertificateHelp({ onClose }: { onClose(): void }) {
  const { t } = useWords();
  return (
    <Sheet title={t("pages.trust")} onClose={onClose}>
      <p class="quiet">{t("pages.trust.why")}</p>
      <a class="button primary" href="/certificate">
        <Icon name="down" />
        {t("pages.trust.fetch")}
      </a>
      <h3>iPhone, iPad</h3>
      <p>{t("pages.trust.iphone")}</p>
      <h3>Android</h3>
      <p>{t("pages.trust.android")}</p>
    </Sheet>
  );
}
