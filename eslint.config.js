import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "max-len": ["error", 130] } },
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.{cjs,mjs}"], languageOptions: { globals: globals.node } },
];
