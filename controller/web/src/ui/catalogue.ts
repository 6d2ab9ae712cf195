import { useEffect, useState } from "preact/hooks";
import { fetchTexts } from "../net";
import type { Language } from "./language";

type Texts = Record<string, string>;
const RETRY_MS = 1000;

/** A game's texts, or null until they have come. The old language stands until the new is here. */
export function useCatalogue(game: string | undefined, language: Language): Texts | null {
  const [loaded, setLoaded] = useState<{ game: string; texts: Texts }>();
  useEffect(() => {
    if (!game) return;
    let wanted = true;
    const load = () =>
      fetchTexts(game, language).then(
        (texts) => wanted && setLoaded({ game, texts }),
        () => setTimeout(() => wanted && load(), RETRY_MS),
      );
    void load();
    return () => void (wanted = false);
  }, [game, language]);
  return loaded && loaded.game === game ? loaded.texts : null;
}
