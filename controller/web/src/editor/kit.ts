// What a game's tabs in "Match my box" may import, as "hauntable/editor-kit".
export type { Drawing, Kind, Link, Spot } from "./drawing";
export { type Editing, freeId, withoutEmpty, replaced, same, type Tab } from "./editing";
export { Count, Form, Select, Slots, Stepper, TextField } from "./fields";
export { stockName } from "./findings";
export { EditorIconButton } from "./EditorIcon";
export { MapEditor } from "./MapEditor";
export { Note } from "./Screen";
export type { InspectorProps, MapStyle } from "./tools";
