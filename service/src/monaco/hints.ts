import type { IDisposable } from "monaco-editor";
import type { Monaco } from "./api.ts";
import type { SessionOf } from "./session.ts";

export function registerHints(_monaco: Monaco, _sessionOf: SessionOf): IDisposable[] {
  return [];
}
