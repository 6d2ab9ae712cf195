// The host's unsaved changes. They are kept on this device, so a reload loses nothing.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { readStored, writeStored } from "../ui/storage";
import { useSession } from "../ui/session";
import { causeOf, useEditorApi } from "./api";
import { same } from "./editing";

export type Files = Record<string, unknown>;

export interface Contents {
  data: Files;
  defaults: Files;
  has_photo: boolean;
}

export interface CheckResult {
  error: string;
  warnings: string[];
}

const FORMAT = 1;
const UNDO_STEPS = 200;
const PAUSE_MS = 250;
const RETRY_MS = 2000;

function recalled(key: string): Files {
  try {
    const { format, changes } = JSON.parse(readStored(key) ?? "");
    return format === FORMAT ? changes : {};
  } catch {
    return {};
  }
}

export function useDraft(opened: Contents) {
  const key = `box.${useSession().view.game}`;
  const desk = useEditorApi();
  const [saved, setSaved] = useState(opened.data);
  const [history, setHistory] = useState(() => ({
    files: { ...saved, ...recalled(key) },
    earlier: [] as Files[],
    streak: undefined as string | undefined,
  }));
  const { files, earlier } = history;
  // Only the files that differ, so that an old draft leaves the others as they have since become.
  const changes = Object.fromEntries(
    Object.entries(files).filter(([name, file]) => !same(file, saved[name])),
  );
  const written = JSON.stringify({ format: FORMAT, changes });
  useLayoutEffect(() => writeStored(key, written), [written]);
  return {
    files,
    saved,
    isChanged: Object.keys(changes).length > 0,
    canUndo: earlier.length > 0,
    ...useVerdict(changes, written),
    change: (changed: Files, streak?: string) =>
      setHistory((was) => ({
        files: { ...was.files, ...changed },
        earlier:
          streak && streak === was.streak
            ? was.earlier
            : [was.files, ...was.earlier].slice(0, UNDO_STEPS),
        streak,
      })),
    undo: () =>
      setHistory(({ files, earlier: [last = files, ...earlier] }) => ({
        files: last,
        earlier,
        streak: undefined,
      })),
    async save() {
      const { data } = await desk.call<Contents>("PUT", "data", changes);
      setSaved(data);
      setHistory((was) => (was.files === files ? { ...was, files: data } : was));
    },
  };
}

/** What the game's own check says. The last verdict stands until the next has come. */
function useVerdict(changes: Files, version: string) {
  const desk = useEditorApi();
  const { words } = useSession();
  const [last, setLast] = useState({ version: "", error: "", warnings: [] as string[] });
  useEffect(() => {
    let wanted = true;
    const ask = () =>
      desk.call<CheckResult>("POST", "check", changes).then(
        (verdict) => wanted && setLast({ ...verdict, version }),
        (error) => {
          if (!wanted) return;
          setLast({ version, error: causeOf(error, words), warnings: [] });
          timer = setTimeout(ask, RETRY_MS);
        },
      );
    let timer = setTimeout(ask, last.version ? PAUSE_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [version]);
  return { verdict: last as CheckResult, isChecked: last.version === version };
}
