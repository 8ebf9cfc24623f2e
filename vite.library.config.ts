import { defineConfig } from "vite";

// One module with its dependencies inside, for Node and browsers alike.
export default defineConfig({
  publicDir: false,
  build: {
    lib: { entry: "src/api/index.ts", formats: ["es"], fileName: "index" },
    outDir: "dist/library",
    target: "es2023",
    minify: false,
    license: { fileName: "third-party-licenses.md" },
  },
});
