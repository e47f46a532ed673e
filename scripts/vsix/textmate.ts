// The TextMate grammars. They colour what the server does not: the first paint, hovers, fences and `asm` strings.
import { OPCODES } from "../../service/src/isa/index.ts";

export interface TextMateGrammar {
  readonly scopeName: string;
  readonly injectionSelector?: string;
  readonly patterns: readonly object[];
  readonly repository?: object;
}

const { raw } = String;
const OPCODE = `(?:${[...OPCODES.keys()].sort().join("|")})`;
const NAME = raw`[%$A-Za-z_][\w$]*`;
const WORDS = { include: "source.ptx#words" };
const ESCAPE = { match: raw`\\.`, name: "constant.character.escape.ptx" };

const MODIFIERS = [
  { match: raw`\.(?:(?:[bsuf]|bf|tf)\d+(?:x\d)?|u?e\dm\d(?:x\d)?|pred)\b`, name: "entity.name.type.ptx" },
  { match: raw`\.(?:s?reg|const|global|local|param|shared|tex)\b(?:::\w+)?`, name: "storage.modifier.ptx" },
];

const SOURCE: TextMateGrammar = {
  scopeName: "source.ptx",
  patterns: [
    { match: "//.*", name: "comment.line.double-slash.ptx" },
    { begin: raw`/\*`, end: raw`\*/`, name: "comment.block.ptx" },
    { begin: '"', end: '"|$', name: "string.quoted.double.ptx", patterns: [ESCAPE] },
    { match: raw`^\s*#\s*\w+`, name: "keyword.other.directive.ptx" },
    { match: raw`^\s*${NAME}(?=:(?!:))`, name: "entity.name.tag.label.ptx" },
    WORDS,
  ],
  repository: {
    words: {
      patterns: [
        { match: `@!?%?${NAME}`, name: "keyword.control.guard.ptx" },
        {
          match: raw`(?:(bra|brkpt|brx|call|exit|ret|trap)|(${OPCODE}))(?![\w$])((?:\.\w+(?:::\w+)*)*)`,
          captures: {
            1: { name: "keyword.control.ptx" },
            2: { name: "support.function.ptx" },
            3: {
              patterns: [...MODIFIERS, { match: raw`\.[\w:]+`, name: "support.constant.property-value.ptx" }],
            },
          },
        },
        { match: raw`%?${NAME}(?:\.[xyzwrgba]\b)?`, name: "variable.other.ptx" },
        { match: raw`\d[\w.]*`, name: "constant.numeric.ptx" },
        ...MODIFIERS,
        { match: raw`\.\w+`, name: "keyword.other.directive.ptx" },
      ],
    },
  },
};

const MARKDOWN: TextMateGrammar = {
  scopeName: "markdown.ptx",
  injectionSelector: "L:text.html.markdown -markup.fenced_code",
  patterns: [
    {
      name: "markup.fenced_code.block.markdown",
      begin: raw`(?:^|\G)\s*(\x60{3,}|~{3,})\s*(?i:ptx|nvptx)(?:\s[^\x60]*)?$`,
      end: raw`(?:^|\G)\s*\1\s*$`,
      patterns: [
        {
          begin: raw`(?:^|\G)`,
          while: raw`(?:^|\G)(?!\s*[\x60~]{3,}\s*$)`,
          contentName: "meta.embedded.block.ptx",
          patterns: [{ include: "source.ptx" }],
        },
      ],
    },
  ],
};

/** Only what begins as PTX does is coloured, so that another processor's assembly stays a string. */
const INLINE_STATEMENT = {
  begin: raw`(?<![\w.%$])(?=@!?%?[\w$]+\s+${OPCODE}\b|${OPCODE}\.\w|\.(?:reg|shared|local|param)\b|(?:exit|trap|ret|brkpt);|bra\s)|(?<=\\[nt])(?=${OPCODE}\.\w|\.reg\b|@)`,
  end: raw`;|(?=["'\\]|//|$|\)\w*")`,
  name: "meta.embedded.line.ptx",
  patterns: [WORDS],
};

function quoted(begin: string, end: string, hasEscapes = true): object {
  const comment = { match: raw`//[^"'\\]*`, name: "comment.line.double-slash.ptx" };
  return {
    begin,
    end,
    name: "string.quoted.ptx",
    patterns: [...(hasEscapes ? [ESCAPE] : []), comment, INLINE_STATEMENT],
  };
}

/** Takes over the strings from `begin` to `end`, and the comments between them. */
function inline(host: string, begin: string, end: string, patterns: object[]): TextMateGrammar {
  return {
    scopeName: `inline.ptx.${host}`,
    injectionSelector: "L:source -comment -string -meta.inline-ptx",
    patterns: [
      { name: "meta.inline-ptx", begin, beginCaptures: { 0: { name: "storage.type.asm" } }, end, patterns },
    ],
  };
}

const C_COMMENTS = SOURCE.patterns.slice(0, 2);

export const TEXTMATE_GRAMMARS: readonly TextMateGrammar[] = [
  SOURCE,
  MARKDOWN,
  inline("c", raw`\b(?:asm|__asm|__asm__)\b(?=\s*(?:\(|$|_*volatile))`, "(?=[:);{])", [
    ...C_COMMENTS,
    { match: raw`\b(?:volatile|__volatile__)\b`, name: "storage.modifier" },
    { match: raw`^\s*#\s*\w+.*`, name: "meta.preprocessor" },
    { match: raw`\b\w+\([^"()]*\)` },
    quoted(raw`R"(\w*)\(`, raw`\)\1"`, false),
    quoted('"', '"'),
  ]),
  inline(
    "python",
    raw`(?:(?<=inline_asm_elementwise\()|(?<=\basm=)|(?<=\basm = ))(?=\s*(?:$|r?["']))`,
    raw`(?=[^\s"'r]|r(?!["']))`,
    [quoted(`r?("""|'''|"|')`, raw`\1`)],
  ),
  inline("rust", raw`(?<=asm!\()(?=\s*(?:$|r?#*"))`, raw`(?=[^\s",r/]|r(?!#*"))`, [
    ...C_COMMENTS,
    quoted('r(#*)"', raw`"\1`, false),
    quoted('"', '"'),
  ]),
];
