import js from "@eslint/js";
import globals from "globals";

export default [
  // The demo's scripts predate these checks, apart from those in its folder typed.
  { ignores: ["internal/standin/demo/web/js/*.js"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // Players' names must stay text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
