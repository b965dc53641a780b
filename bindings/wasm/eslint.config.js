import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { files: ["example/**", "test/browser.test.js"], languageOptions: { globals: globals.browser } },
  { files: ["*.js", "test/**"], languageOptions: { globals: globals.node } },
];
