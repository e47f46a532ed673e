// A project's `ptx-ls.toml`: where it is, and what it says of each file. docs/reference/settings.md lists its keys.
export { LANGUAGES, type Language, languageOf } from "./languages.ts";
export { layered } from "./layered.ts";
export { type FileSettings, type Project, SETTINGS_FILE } from "./project.ts";
export { Projects } from "./projects.ts";
