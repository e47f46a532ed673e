import type { Editor } from "./translate.ts";

/** The plugin's directive, which takes the delimiters off an inner text object. */
const inside = (capture: string): string => `${capture} (#ptx-inside! ${capture})`;

export const NEOVIM: Editor = {
  folder: "editors/neovim/queries/ptx",
  queries: {
    highlights: {
      captures: {
        comment: "@comment @spell",
        "keyword.control": "@keyword",
        "label.target": "@label",
      },
    },
    folds: {
      paragraphs: {
        "(parameter_list) @fold": [
          "; Vim cannot begin two folds on one line, so this one begins under the function's name.",
          "((parameter_list) @fold",
          "  (#offset! @fold 1 0 0 0))",
        ].join("\n"),
        "(block) @fold": [
          "; A function's body folds with its header. A pattern rooted at the outer block would make each",
          "; edit walk all of that block's statements.",
          "((block) @fold",
          "  (#not-has-parent? @fold kernel_definition function_definition))",
        ].join("\n"),
      },
    },
    indents: {},
    injections: {},
    locals: {
      captures: {
        "local.definition:parameter": "@local.definition.parameter",
        "local.definition:variable": "@local.definition.var",
      },
      paragraphs: {
        "@local.reference": [
          "; Neovim's plugins navigate by locals and take no colours from them, so every name counts.",
          "(label",
          "  name: (identifier) @local.definition)",
          "",
          "([",
          "  (kernel_definition name: (identifier) @local.definition.function)",
          "  (function_definition name: (identifier) @local.definition.function)",
          "]",
          '  (#set! definition.function.scope "parent"))',
          "",
          "[(identifier) (register)] @local.reference",
        ].join("\n"),
      },
    },
    textobjects: {
      captures: {
        "block.inner": inside("@block.inner"),
        "comment.inner": inside("@comment.inner"),
        "function.inner": inside("@function.inner"),
        "instruction.outer": "@statement.outer",
        "operand.inner": "@parameter.inner",
        "operand.outer": "@parameter.outer",
      },
    },
  },
};
