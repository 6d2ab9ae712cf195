import { useEffect, useState } from "preact/hooks";
import { fetchLanguages } from "../net";
import { readStored, writeStored } from "./storage";

export interface LanguageChoice {
  /** What each of the daemon's languages calls itself, by its code. */
  languages: Record<string, string>;
  language: string;
  setLanguage(language: string): void;
}

/** The language last chosen on this phone, or else the first of the browser's that we have. */
function preferred(codes: string[]): string {
  const browsers = navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]);
  return [readStored("language"), ...browsers].find((wish) => wish && codes.includes(wish)) ?? "en";
}

/** The page's language, or null until the daemon has said which there are. */
export function useLanguage(): LanguageChoice | null {
  const [languages, setLanguages] = useState<Record<string, string>>();
  const [chosen, choose] = useState<string>();
  useEffect(() => void fetchLanguages().then(setLanguages), []);
  const language = languages && (chosen ?? preferred(Object.keys(languages)));
  useEffect(() => void (document.documentElement.lang = language ?? "en"), [language]);
  if (!languages || !language) return null;
  const setLanguage = (code: string) => (writeStored("language", code), choose(code));
  return { languages, language, setLanguage };
}
