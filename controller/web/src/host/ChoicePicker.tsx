import { useState } from "preact/hooks";
import { hasArt } from "../art";
import type { Send } from "../games/contract";
import type { Choice } from "../net";
import { Button } from "../ui/Button";
import { ChoiceButton } from "../ui/Choices";
import { useSession } from "../ui/session";

const SHORT_LIST = 6;

const path = ({ verb, args }: Choice) => [verb, ...args];

/** Picks one of hundreds of choices by narrowing them: first the verb, then each argument. */
export function ChoicePicker({ choices, send }: { choices: readonly Choice[]; send: Send }) {
  const { view, words } = useSession();
  const [picked, setPicked] = useState<string[]>([]);
  const left = choices.filter((choice) => picked.every((word, at) => path(choice)[at] === word));
  const groups = new Map<string, Choice[]>();
  for (const choice of left) {
    const word = path(choice)[picked.length] ?? "";
    groups.set(word, [...(groups.get(word) ?? []), choice]);
  }
  const label = (word: string, first: Choice) => {
    if (picked.length) return words.title(word);
    return words.has(`verb.${word}`) ? words.t(`verb.${word}`) : words.say(first.text);
  };
  return (
    <div class="stack list">
      {picked.length > 0 && (
        <Button kind="quiet" icon="back" onClick={() => setPicked(picked.slice(0, -1))}>
          {words.t("pages.back")}
        </Button>
      )}
      {[...groups].map(([word, group]) =>
        group.length === 1 || left.length <= SHORT_LIST ? (
          group.map((choice) => <ChoiceButton choice={choice} send={send} />)
        ) : (
          <Button
            art={hasArt(view.game, word) ? word : undefined}
            onClick={() => setPicked([...picked, word])}
            data-word={word}
          >
            {label(word, group[0]!)} …
          </Button>
        ),
      )}
    </div>
  );
}
