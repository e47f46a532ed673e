// The files and programs of this machine.
import { promises, realpathSync, statSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Host } from "../document/index.ts";
import type { Surroundings } from "../sources/index.ts";

export const NODE_HOST: Host = {
  async stat(uri) {
    try {
      const path = fileURLToPath(uri);
      const stats = statSync(path, { throwIfNoEntry: false });
      return (
        stats && {
          kind: stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "other",
          realUri: pathToFileURL(realpathSync.native(path)).href,
          size: stats.size,
          // 0 on a file system that does not keep it.
          created: stats.birthtimeMs || undefined,
          modified: stats.mtimeMs,
        }
      );
    } catch {
      return undefined;
    }
  },
  readText: (uri) => promises.readFile(new URL(uri), "utf8").catch(() => undefined),
  // Loading `child_process` would add to every start.
  runTool: async (...call) => (await import("./run-tool.ts")).runTool(...call),
};

/** Where the sources of an input are looked for. */
export function surroundingsOf(path: string): Surroundings {
  return { host: NODE_HOST, documentUri: pathToFileURL(path).href, workspaceUris: [pathToFileURL(".").href] };
}
