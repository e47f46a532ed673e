import { isArchitecture, type Settings } from "../workspace/index.ts";

/**
 * Reads `{ ptx: { target, warnings } }`. Undefined if there is no `ptx` in it, as when a client reports a change
 * that is for another server.
 */
export function readSettings(sent: unknown, complain: (message: string) => void): Settings | undefined {
  const own = (sent as { ptx?: { target?: unknown; warnings?: unknown } } | null | undefined)?.ptx;
  if (!own) return undefined;
  const { target, warnings } = own;
  const isKnown = typeof target === "string" && isArchitecture(target);
  if (target && !isKnown) {
    // VS Code makes a link of `[text](address)` in a message, and settings can come with a cloned folder.
    const quoted = JSON.stringify(target).replaceAll("](", "] (");
    complain(`ptx.target is ${quoted}, which is no architecture such as "sm_90".`);
  }
  return {
    target: isKnown ? target : undefined,
    warnings: typeof warnings === "object" ? { ...warnings } : {},
  };
}
