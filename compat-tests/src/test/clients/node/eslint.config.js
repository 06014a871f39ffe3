import js from "@eslint/js";

export default [
  js.configs.recommended,
  { rules: { complexity: ["error", 15], curly: "error", eqeqeq: "error", "prefer-const": "error" } },
];
