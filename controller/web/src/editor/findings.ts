// Rewords a game's check, which names files, keys and ids, with the page's tabs and names.
import type { Words } from "../ui/words";

export interface Finding {
  file: string;
  sentence: string;
  ids: string[];
}

/** What a thing is called in the catalogue, whatever the owner has saved. */
export function stockName({ has, t }: Words, id: string): string {
  return has(`name.${id}`) ? t(`name.${id}`) : "";
}

function namesIn(value: unknown, key = ""): [string, string][] {
  if (typeof value !== "object" || !value) return [];
  const { id = key, name } = value as Record<string, unknown>;
  if (typeof id === "string" && typeof name === "string" && name) return [[id, name]];
  return Object.entries(value).flatMap(([inner, each]) => namesIn(each, inner));
}

export function findingOf(message: string, files: object, words: Words): Finding {
  const [, file = "", key = "", said = message] =
    /^(\w+)\.toml[,:] (?:([\w. -]+): )?(.*)$/s.exec(message) ?? [];
  if (!file) return { file, sentence: message, ids: [] };
  const names = new Map(namesIn(files));
  const ids = [key.split(/[. ]/).pop() ?? ""];
  const sentence = said
    .replace(/\b(\w+)\.toml/g, (_, name) => (name === "map" ? "the map" : "the box"))
    .replaceAll("`", "")
    .replace(/'([a-z0-9-]+)'|\b([a-z]+-\d+)\b/g, (whole, quoted, numbered) => {
      const id = quoted ?? numbered;
      const name = names.get(id) ?? stockName(words, id);
      ids.push(id);
      return name ? (quoted ? `“${name}”` : name.toLowerCase()) : whole;
    });
  return { file, sentence: sentence.charAt(0).toUpperCase() + sentence.slice(1), ids };
}
