import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { siteLicenses } from "./scripts/site-licenses.ts";
import { standIns } from "./scripts/stand-ins.ts";
import { withoutUnquotedDescriptions } from "./scripts/unquoted-descriptions.ts";
import { yamlWriterApart } from "./scripts/yaml-writer-apart.ts";
import { CONTENT_SECURITY_POLICY as POLICY } from "./src/cli/content-security-policy.ts";

/** Only the built site carries the policy: the dev server needs inline scripts and a socket. */
function contentSecurityPolicy(): Plugin {
  return {
    name: "content-security-policy",
    apply: "build",
    transformIndexHtml: () => [
      { tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY }, injectTo: "head-prepend" },
    ],
    // Netlify and Cloudflare Pages send what this file lists.
    generateBundle(): void {
      this.emitFile({ type: "asset", fileName: "_headers", source: `/*\n  Content-Security-Policy: ${POLICY}\n` });
    },
  };
}

// A new release takes over at once, so that the next load has it even while other tabs stay open.
const offline = VitePWA({
  injectRegister: false,
  manifest: false,
  workbox: {
    globPatterns: ["**/*.{html,js,css,svg,ttf}"],
    maximumFileSizeToCacheInBytes: 10_000_000,
    ignoreURLParametersMatching: [/./],
    navigateFallback: null,
    inlineWorkboxRuntime: true,
    skipWaiting: true,
    clientsClaim: true,
  },
});

const licenses = siteLicenses("third-party-licenses.md");

export default defineConfig({
  base: "./",
  plugins: [react(), contentSecurityPolicy(), offline, licenses.write()],
  resolve: {
    // monaco-yaml asks for the worker by a path that Monaco no longer exports.
    alias: { "monaco-editor/esm/vs/editor/editor.worker.js": "monaco-editor/editor/editor.worker.js" },
  },
  preview: { headers: { "Content-Security-Policy": POLICY } },
  worker: {
    format: "es",
    plugins: () => [standIns(), withoutUnquotedDescriptions(), yamlWriterApart(), licenses.gather()],
    // WebKit runs a worker's entry a second time when a chunk imports it, so what they share is kept out of it.
    rolldownOptions: {
      // The run's queries are meant to come with the entry.
      checks: { ineffectiveDynamicImport: false },
      output: {
        codeSplitting: {
          groups: [{ name: "shared", tags: ["$initial"], test: /[\\/]src[\\/](?!.*\.worker\.ts)/ }],
        },
      },
    },
  },
  // Found late, a dependency that only workers import would reload the dev page in mid-use.
  optimizeDeps: { include: ["monaco-yaml/yaml.worker.js", "js-yaml"] },
  build: {
    outDir: "dist/site",
    // The oldest that work. public/old-browser.js tells older ones so.
    target: ["chrome111", "edge111", "firefox125", "safari16.4"],
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 4500,
    reportCompressedSize: false,
  },
});
