import js from "@eslint/js";

export default [
  js.configs.recommended,
  // TypeScript knows each place's globals, and finds any name that is not among them.
  { rules: { "no-undef": "off", eqeqeq: "error", "prefer-const": "error" } },
  // The page's scripts share one scope.
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script" } },
];
