// The daemon's HTTP routes.
import type { Text } from "./views";

export const QR_URL = "/qr.svg";

/** `text` is for players. `message` is in English, and tells the owner what is wrong in a file. */
export class Refusal extends Error {
  constructor(
    readonly reason: string,
    readonly text: Text = { key: `refused.${reason}` },
    message = reason,
  ) {
    super(message);
  }
}

interface Options {
  body?: object | Blob;
  password?: string;
  /** How long to wait for the answer to begin, in ms. */
  patience?: number;
}

export async function request(method: string, name: string, options: Options): Promise<Response> {
  const { body, password, patience = 60_000 } = options;
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), patience);
  const response = await fetch(`/api/${name}`, {
    method,
    body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
    headers: password ? { Authorization: `Bearer ${password}` } : {},
    signal: limit.signal,
  }).catch(() => null);
  clearTimeout(timer);
  if (response?.ok) return response;
  const why = await response?.json().catch(() => null);
  throw why ? new Refusal(why.reason, why.text, why.message) : new Refusal("offline");
}

export async function call<T>(method: string, name: string, options: Options = {}): Promise<T> {
  return (await request(method, name, options)).json();
}

const catalogues = new Map<string, Record<string, string>>();

export async function fetchTexts(game: string, language: string): Promise<Record<string, string>> {
  const name = `texts/${encodeURIComponent(language)}?game=${encodeURIComponent(game)}`;
  const texts = catalogues.get(name) ?? (await call<Record<string, string>>("GET", name));
  catalogues.set(name, texts);
  return texts;
}

export const socketUrl = (path: string) => location.origin.replace(/^http/, "ws") + path;
