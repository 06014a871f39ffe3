import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { complexity: ["error", 15], eqeqeq: "error", "prefer-const": "error", "max-lines": ["error", 300] } },
  { languageOptions: { globals: globals.browser } },
  { files: ["*.js"], languageOptions: { globals: globals.node } },
];
