// Run from the project's root, so that it reaches the browser tests too.
import javascript from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  javascript.configs.recommended,
  ...typescript.configs.recommended,
  {
    // No text may become markup.
    rules: {
      "no-restricted-syntax": [
        "error",
        "JSXAttribute[name.name='dangerouslySetInnerHTML']",
        "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
      ],
    },
  },
  {
    files: ["**/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
