import { defineConfig } from "vite";

// Dependencies are bundled, so that the installed package has none.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true },
  build: {
    ssr: "src/cli/main.ts",
    outDir: "dist/cli",
    target: "node20",
    license: { fileName: "third-party-licenses.md" },
  },
});
