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
    undoGroup: undefined as string | undefined,
  }));
  const { files, earlier } = history;
  // Only changed files are stored, so that an old draft cannot undo later changes to the others.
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
    change: (changed: Files, undoGroup?: string) =>
      setHistory((was) => ({
        files: { ...was.files, ...changed },
        earlier:
          undoGroup && undoGroup === was.undoGroup
            ? was.earlier
            : [was.files, ...was.earlier].slice(0, UNDO_STEPS),
        undoGroup,
      })),
    undo: () =>
      setHistory(({ files, earlier: [last = files, ...earlier] }) => ({
        files: last,
        earlier,
        undoGroup: undefined,
      })),
    async save() {
      const { data } = await desk.call<Contents>("PUT", "data", changes);
      setSaved(data);
      setHistory((was) => (was.files === files ? { ...was, files: data } : was));
    },
  };
}

/** The result of the game's own check. The previous result is kept while a new check runs. */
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
