// An esbuild plugin that gathers each game's art/ folder, and the shared one, as `virtual:art`.
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const games = fileURLToPath(new URL("../../../games", import.meta.url));
const SIGN = /^([\w-]+) = \{ colour = "(#\w{6})"/gm;

function gather() {
  const shelves = { pictures: {}, colours: {} };
  for (const file of readdirSync(games, { recursive: true }).sort()) {
    if (basename(dirname(file)) !== "art") continue;
    const owner = dirname(dirname(file));
    const prefix = owner === "." ? "" : `${owner.replaceAll("_", "-")}/`;
    const text = readFileSync(join(games, file), "utf8");
    if (file.endsWith(".svg")) {
      shelves.pictures[prefix + basename(file, ".svg")] = text.replace(/\n\s*/g, "");
    } else {
      for (const [, id, colour] of text.matchAll(SIGN)) shelves.colours[prefix + id] = colour;
    }
  }
  return shelves;
}

export const art = {
  name: "art",
  setup(build) {
    build.onResolve({ filter: /^virtual:art$/ }, ({ path }) => ({ path, namespace: "art" }));
    build.onLoad({ filter: /./, namespace: "art" }, () => ({
      contents: JSON.stringify(gather()),
      loader: "json",
    }));
  },
};
