import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { useWords } from "../ui/session";
import "./editor.css";

/** A dialog that fills the screen. `corner` holds further buttons for its header. */
export function Screen(props: {
  title: string;
  corner?: ComponentChildren;
  onClose(): void;
  children: ComponentChildren;
}) {
  const { t } = useWords();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opened = dialog.current;
    opened?.showModal();
    return () => opened?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class="box"
      aria-label={props.title}
      onCancel={(event) => event.target === dialog.current && props.onClose()}
    >
      <header>
        <IconButton icon="back" label={t("pages.close")} onClick={props.onClose} />
        <h2>{props.title}</h2>
        {props.corner}
      </header>
      {props.children}
    </dialog>
  );
}

export type Tone = "error" | "warning" | "fine";

export function Note({ tone, children }: { tone: Tone; children: ComponentChildren }) {
  return (
    <p class="box-note" data-tone={tone} role={tone === "error" ? "alert" : undefined}>
      <Icon name={tone === "fine" ? "check" : "warn"} />
      <span>{children}</span>
    </p>
  );
}
