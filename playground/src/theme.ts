import { byId } from "./dom.ts";
import * as monaco from "./monaco.ts";

const STORAGE_KEY = "ptx-playground-theme";

/** Follows the system's theme until the user picks one. */
export function applyTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (localStorage.getItem(STORAGE_KEY) ?? (system.matches ? "dark" : "light")) === "dark";
  const apply = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    monaco.editor.setTheme(isDark() ? "vs-dark" : "vs");
    byId("theme").textContent = isDark() ? "Light theme" : "Dark theme";
  };
  system.addEventListener("change", apply);
  byId("theme").addEventListener("click", () => {
    localStorage.setItem(STORAGE_KEY, isDark() ? "light" : "dark");
    apply();
  });
  apply();
}
