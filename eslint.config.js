import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["internal/door/web/assets/*.js"], languageOptions: { globals: globals.browser } },
  // The tests run in Node, and pass some functions to the page.
  { files: ["internal/test/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
