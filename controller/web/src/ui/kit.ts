// What a game's page component may build with.
export { BoardView } from "../board/BoardView";
export { PieceGroup } from "../board/PieceGroup";
export { Button, Switch } from "./Button";
export { ChoiceButton, Choices, tagged } from "./Choices";
export { Icon } from "./Icon";
export { Avatar, Picture, Sprite, useSeatColour } from "./Picture";
export { useWords } from "./session";
export { Sheet } from "./Sheet";
