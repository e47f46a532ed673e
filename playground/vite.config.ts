import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that the built files work from any folder of any server.
  base: "./",
  server: { host: "127.0.0.1" },
  preview: { host: "127.0.0.1" },
  build: { chunkSizeWarningLimit: 5000, reportCompressedSize: false },
});
