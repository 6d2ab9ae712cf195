// The owner's own pictures. Every page fetches all of them as soon as the data names them, and
// draws from memory after that, so no request tells which monster a phone is being shown.
const RETRY_MS = 3000;

/** By path. A picture that is on its way has an empty string. */
const fetched = new Map<string, string>();
const listeners = new Set<() => void>();
let current: { data?: object; paths: Map<string, string> } = { paths: new Map() };

export const picturePath = (game: string, name: string) => `/api/pictures/${game}/${name}`;

/** Any entry of a game's data that has an `id` may name a `picture`. */
function picturesIn(value: unknown): [string, string][] {
  if (typeof value !== "object" || !value) return [];
  const { id, picture } = value as Record<string, unknown>;
  if (typeof id === "string" && typeof picture === "string" && picture) return [[id, picture]];
  return Object.values(value).flatMap(picturesIn);
}

export function loadOwnerPictures(game: string, data: object): void {
  if (data === current.data) return;
  const paths = picturesIn(data).map(([id, name]) => [id, picturePath(game, name)] as const);
  current = { data, paths: new Map(paths) };
  for (const [, path] of paths) if (!fetched.has(path)) void load(path);
}

async function load(path: string): Promise<void> {
  fetched.set(path, "");
  try {
    const response = await fetch(path);
    if (response.status === 404) return void fetched.delete(path);
    if (!response.ok) throw new Error(response.statusText);
    // Not a blob: URL, since an SVG opened from one would have the table's own origin.
    const reader = new FileReader();
    reader.onload = () => {
      fetched.set(path, reader.result as string);
      for (const listener of [...listeners]) listener();
    };
    reader.readAsDataURL(await response.blob());
  } catch {
    setTimeout(() => load(path), RETRY_MS);
  }
}

/** Nothing for a thing that has no picture of the owner's, and "" while that is on its way. */
export function ownUrl(id: string): string | undefined {
  const path = current.paths.get(id);
  return path && (fetched.get(path) ?? "");
}

export function onPictureLoaded(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
