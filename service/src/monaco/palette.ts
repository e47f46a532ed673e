// Colours by capture, on a light and on a dark background, in keeping with Monaco's built-in themes.
// Operators and delimiters keep the theme's own colours.
const PALETTE: Readonly<Record<string, readonly [light: string, dark: string]>> = {
  attribute: ["#7a5c2e", "#c8b58f"],
  comment: ["#008000", "#6a9955"],
  constant: ["#0070c1", "#4fc1ff"],
  function: ["#6f42c1", "#d2a8ff"],
  "function.builtin": ["#795e26", "#dcdcaa"],
  "function.builtin.memory": ["#b24c00", "#ffab70"],
  "function.builtin.synchronization": ["#c4254f", "#ff8fa3"],
  "function.builtin.tensor": ["#3f7d00", "#a5e075"],
  keyword: ["#0000ff", "#569cd6"],
  "keyword.conditional": ["#af00db", "#c586c0"],
  "keyword.control": ["#af00db", "#c586c0"],
  label: ["#a3186e", "#f2a7d8"],
  module: ["#00787f", "#4ec9b0"],
  number: ["#08794f", "#b5cea8"],
  property: ["#0070c1", "#4fc1ff"],
  // Monaco would paint a sound bracket red after counting one in a comment. The checker marks the unsound.
  "punctuation.bracket": ["var(--vscode-editor-foreground)", "var(--vscode-editor-foreground)"],
  string: ["#a31515", "#ce9178"],
  "string.escape": ["#d10000", "#d7ba7d"],
  type: ["#00787f", "#4ec9b0"],
  variable: ["#001080", "#9cdcfe"],
  "variable.builtin": ["#0070c1", "#4fc1ff"],
  "variable.parameter": ["#4b4f9e", "#b9c3ff"],
};

const nameOf = (capture: string) => `ptx-${capture.replaceAll(".", "-")}`;

/** The CSS class of a capture or of its longest prefix that has a colour. */
export function classOf(capture: string): string | undefined {
  if (Object.hasOwn(PALETTE, capture)) return nameOf(capture);
  return capture.includes(".") ? classOf(capture.slice(0, capture.lastIndexOf("."))) : undefined;
}

/** Each colour can be overridden by a CSS variable with the name of its class. */
export function paletteSheet(): CSSStyleSheet {
  const rules = Object.entries(PALETTE).map(([capture, [light, dark]]) => {
    const name = nameOf(capture);
    return `.monaco-editor span.${name} { color: var(--${name}, ${light}) }
      .monaco-editor:is(.vs-dark, .hc-black) span.${name} { color: var(--${name}, ${dark}) }`;
  });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(rules.join("\n"));
  return sheet;
}
