export { fetchGameAssets, fetchLanguages, fetchTexts, QR_URL, Refusal } from "./http";
export { Client, type State } from "./client";
export * from "./views";
