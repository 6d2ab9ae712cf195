import { readStored } from "./storage";

/** Each in its own words, so that anyone can find theirs. */
export const LANGUAGES = { en: "English", sv: "Svenska" } as const;
export type Language = keyof typeof LANGUAGES;

/** The language last chosen on this phone, or else the first of the browser's that we have. */
export function preferredLanguage(): Language {
  const wishes = [readStored("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  return wishes.find((wish): wish is Language => wish !== null && wish in LANGUAGES) ?? "en";
}
