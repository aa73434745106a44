import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "dist"] },
  js.configs.recommended,
  { files: ["web/src/**", "web/tests/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["benches/**", "crates/**", "docs/**", "examples/**", "packaging/**", "web/tests/**"],
    languageOptions: { globals: globals.node },
  },
  {
    // The ports are joined into one module, so tsc checks their names, with globals.d.ts.
    files: ["src/publish/export/ports/**"],
    rules: {
      "no-undef": "off",
      "no-unused-vars": [
        "error",
        { varsIgnorePattern: "^(pcg|microsoft|pysolfc|wholeSeed)$" },
      ],
    },
  },
];
