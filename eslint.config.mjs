import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, createToroids: "readonly" } } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
