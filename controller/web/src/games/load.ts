// Fetches a game's art, cues and page module from the daemon, once for each game.
import { useEffect, useState } from "preact/hooks";
import { fetchGameAssets } from "../net";
import { assetsOf, storeAssets } from "./assets";
import type { GamePage } from "./contract";

const pages = new Map<string, Promise<GamePage>>();

async function load(game: string): Promise<GamePage> {
  const assets = await fetchGameAssets(game);
  storeAssets(game, assets);
  try {
    const [module] = await Promise.all([
      assets.script && import(assets.script),
      assets.styles && addStyleSheet(assets.styles),
    ]);
    return module?.default ?? {};
  } catch (error) {
    console.error(`The page module of ${game} failed, so the plain board is shown.`, error);
    return {};
  }
}

function addStyleSheet(href: string): Promise<unknown> {
  return new Promise((resolve) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    link.onload = link.onerror = resolve;
    document.head.append(link);
  });
}

/** A game's page module, or null until that and the game's art have loaded. */
export function useGamePage(game: string | null | undefined): GamePage | null {
  const [loaded, setLoaded] = useState<{ game: string; page: GamePage }>();
  useEffect(() => {
    if (!game) return;
    let wanted = true;
    if (!pages.has(game)) pages.set(game, load(game));
    void pages.get(game)!.then((page) => wanted && setLoaded({ game, page }));
    return () => void (wanted = false);
  }, [game]);
  return loaded && loaded.game === game ? loaded.page : null;
}

/** The game's own race screens, or else the ones that it borrows, once they have loaded. */
export function useRaceScreens(game: string, page: GamePage): GamePage["Race"] {
  const lender = useGamePage(page.Race ? null : assetsOf(game)?.race_from);
  return page.Race ?? lender?.Race;
}
