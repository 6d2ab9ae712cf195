import { useEffect, useState } from "preact/hooks";
import { fetchTexts } from "../net";

type Texts = Record<string, string>;

/** A game's texts, or null until they have come. The old language is kept while a new one loads. */
export function useCatalogue(game: string | undefined, language: string | undefined): Texts | null {
  const [loaded, setLoaded] = useState<{ game: string; texts: Texts }>();
  useEffect(() => {
    if (!game || !language) return;
    let wanted = true;
    void fetchTexts(game, language).then((texts) => wanted && setLoaded({ game, texts }));
    return () => void (wanted = false);
  }, [game, language]);
  return loaded && loaded.game === game ? loaded.texts : null;
}
