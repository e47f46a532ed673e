import { byId } from "./dom.ts";
import * as monaco from "./monaco.ts";
import { StoredText } from "./storage.ts";

/** Follows the system's theme until the user picks one. */
export function applyTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const picked = new StoredText("localStorage", "theme");
  const isDark = () => (picked.read() ?? (system.matches ? "dark" : "light")) === "dark";
  const apply = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    monaco.editor.setTheme(isDark() ? "vs-dark" : "vs");
    byId("theme").textContent = isDark() ? "Light theme" : "Dark theme";
  };
  system.addEventListener("change", apply);
  byId("theme").addEventListener("click", () => {
    picked.write(isDark() ? "light" : "dark");
    apply();
  });
  apply();
}
