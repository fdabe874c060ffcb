import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

// The server serves one flat folder, under a policy that allows no inline code and no data: URL.
export default defineConfig({
  root: fileURLToPath(new URL("src/review/page", import.meta.url)),
  base: "./",
  logLevel: "warn",
  build: {
    outDir: fileURLToPath(new URL("dist/page", import.meta.url)),
    // Names are fixed and the folder is never emptied, so a server that starts during a build finds every file.
    emptyOutDir: false,
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: "licenses.txt" },
    rolldownOptions: { output: { entryFileNames: "page.js", assetFileNames: "[name][extname]" } },
  },
});
