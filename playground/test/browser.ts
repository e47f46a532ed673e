import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Browser, chromium, type Page } from "playwright-core";
import { preview } from "vite";

/** The browser that an environment variable names, or else a program on PATH. */
export function browserPath(variable: string, program: string): string {
  return process.env[variable] ?? execFileSync("which", [program], { encoding: "utf8" }).trim();
}

export function launchChromium(): Promise<Browser> {
  const executablePath = browserPath("CHROMIUM", "chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Serves the built playground on a free loopback port, from a subfolder as a static host might. */
export async function servePlayground(): Promise<{ url: string; close(): Promise<void> }> {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const server = await preview({ root, base: "/ptx/", logLevel: "silent", preview: { port: 0 } });
  return { url: server.resolvedUrls?.local[0] as string, close: () => server.close() };
}

/** Opens a page. `complaints` gathers its console errors, uncaught exceptions and requests to other origins. */
export async function openPage(
  browser: Browser,
  url: string,
  waitUntil: "commit" | "load" = "load",
): Promise<{ page: Page; complaints: string[] }> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(60_000);
  const complaints: string[] = [];
  page.on("console", (message) => /error|warning/.test(message.type()) && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack ?? error.message));
  await page.route(
    (address) => address.origin !== new URL(url).origin,
    (route) => {
      complaints.push(`request to ${route.request().url()}`);
      return route.abort();
    },
  );
  // tsx wraps named functions in this helper, those that are sent to the page included.
  await page.addInitScript("globalThis.__name = (target) => target");
  await page.goto(url, { waitUntil });
  return { page, complaints };
}
