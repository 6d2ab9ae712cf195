const PATHS = {
  add: "M12 3a9 9 0 1 0 .01 0M12 8v8M8 12h8",
  link: "M5 16a3 3 0 1 0 .01 0M19 2a3 3 0 1 0 .01 0M7.5 16.5l9-9",
  move: "M12 2v20M2 12h20M9 5l3-3 3 3M9 19l3 3 3-3M5 9l-3 3 3 3M19 9l3 3-3 3",
  erase: "M9 20l-6-6L14 3l8 8-9 9zM8 9l8 8M9 20h12",
  floor: "M3 5h18v14H3zM3 12h18M10 5v7M15 12v7",
  photo: "M3 7h4l2-3h6l2 3h4v13H3zM12 9a4 4 0 1 0 .01 0",
  turn: "M20 4v6h-6M20 10a8.5 8.5 0 1 0-1 7",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  bin: "M4 6h16M9 6V3h6v3M6 6l1 15h10l1-15M10 10v7M14 10v7",
  folder: "M3 5h6l2 3h10v11H3z",
  zip: "M6 3h12v18H6zM12 3v2M12 8v1M10.5 13h3v4h-3z",
} as const;

export type EditorIconName = keyof typeof PATHS;

/** The icons that only these tools use, kept out of what every phone loads. */
export function EditorIcon({ name }: { name: EditorIconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** It may be tapped many times in a row. */
export function EditorIconButton(props: {
  glyph: EditorIconName;
  label: string;
  disabled?: boolean;
  onClick(): void;
}) {
  const { glyph, label, ...rest } = props;
  return (
    <button
      type="button"
      class="button round"
      aria-label={label}
      title={label}
      data-repeat
      {...rest}
    >
      <EditorIcon name={glyph} />
    </button>
  );
}
