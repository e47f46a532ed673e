// The languages that can hold PTX. To add one, write its file in `hosts/` and list it here.
import { EMBEDDED_SIGN, statementsInStrings } from "./embedded.ts";
import { C, CUDA } from "./hosts/c.ts";
import { JULIA } from "./hosts/julia.ts";
import { PYTHON } from "./hosts/python.ts";
import { RUST } from "./hosts/rust.ts";
import type { HostStatement, HostSyntax } from "./types.ts";

export type HostLanguage = keyof typeof HOSTS;

const HOSTS = {
  c: C,
  cuda: CUDA,
  python: PYTHON,
  rust: RUST,
  julia: JULIA,
};

export const HOST_LANGUAGES = Object.keys(HOSTS) as readonly HostLanguage[];

/** One pattern, so that a text is read once. */
function signOf(...languages: HostLanguage[]): RegExp {
  return new RegExp(
    [...languages.map((each) => HOSTS[each].sign), EMBEDDED_SIGN].map(({ source }) => source).join("|"),
  );
}

const ANY_SIGN = signOf(...HOST_LANGUAGES);
const SIGNS = Object.fromEntries(HOST_LANGUAGES.map((each) => [each, signOf(each)])) as Record<
  HostLanguage,
  RegExp
>;
export const hostNamesOf = (language: HostLanguage): Pick<HostSyntax, "ids" | "endings"> => HOSTS[language];

/** The language that holds a file's PTX, by LSP's `languageId` or else the ending. None for PTX itself. */
export function hostLanguageOf(path: string, languageId = ""): HostLanguage | undefined {
  if (languageId === "ptx") return undefined;
  const ending = path.slice(path.lastIndexOf(".")).toLowerCase();
  return (
    HOST_LANGUAGES.find((language) => HOSTS[language].ids.includes(languageId)) ??
    HOST_LANGUAGES.find((language) => HOSTS[language].endings.includes(ending))
  );
}

/** A quick look, which spares most source files the lexer. Without a language, it is for any. */
export function mayHoldPtx(text: string, language?: HostLanguage): boolean {
  return (language ? SIGNS[language] : ANY_SIGN).test(text);
}

/** In order, for whatever processor. */
export function statementsIn(text: string, language: HostLanguage): HostStatement[] {
  if (!mayHoldPtx(text, language)) return [];
  const { statements, strings } = HOSTS[language].find(text);
  return [...statements, ...statementsInStrings(text, strings)].sort((a, b) => a.start - b.start);
}
