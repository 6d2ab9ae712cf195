import { useWords } from "./session";
import { Sheet } from "./Sheet";

export function HowTo({ onClose }: { onClose(): void }) {
  const { t, has } = useWords();
  const steps: string[] = [];
  while (has(`howto.${steps.length + 1}`)) steps.push(t(`howto.${steps.length + 1}`));
  return (
    <Sheet title={t("pages.how-to")} onClose={onClose}>
      <ol class="how-to">
        {steps.map((step) => (
          <li>{step}</li>
        ))}
      </ol>
    </Sheet>
  );
}
