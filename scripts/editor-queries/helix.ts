import type { Editor } from "./translate.ts";

/** Zed has these too, under the same names. */
export const BASIC_TEXT_OBJECTS = {
  "block.inner": "@class.inside",
  "block.outer": "@class.around",
  "comment.inner": "@comment.inside",
  "comment.outer": "@comment.around",
  "function.inner": "@function.inside",
  "function.outer": "@function.around",
};

export const HELIX: Editor = {
  folder: "editors/helix/queries",
  queries: {
    highlights: {
      captures: {
        "function.call": "@function",
        "keyword.conditional": "@keyword.control.conditional",
        "keyword.modifier": "@keyword.storage.modifier",
        "label.target": "@label",
        module: "@namespace",
        number: "@constant.numeric.integer",
        "number.float": "@constant.numeric.float",
        property: "@variable.other.member",
        "string.escape": "@constant.character.escape",
      },
    },
    // Helix does not fold, but its development branch ships a folds.scm for another grammar named ptx.
    folds: {},
    indents: {
      captures: { "indent.begin": "@indent", "indent.end": "@outdent" },
      paragraphs: {
        "@indent.branch": [
          "; Helix indents a new line relative to an earlier one, but passes over a line that is aligned. So a",
          "; label may stand in any column without moving the code after it.",
          "(label) @align @anchor",
        ].join("\n"),
        "@indent.auto": "",
        "@indent.zero": "",
      },
    },
    injections: {},
    locals: {
      captures: {
        "local.definition:parameter": "@local.definition.variable.parameter",
        "local.definition:variable": "@local.definition.variable",
      },
    },
    tags: {
      captures: {
        "definition.module": "@definition.section",
        "definition.variable": "@definition.constant",
      },
    },
    textobjects: {
      captures: {
        ...BASIC_TEXT_OBJECTS,
        "instruction.outer": "@entry.inside @entry.around",
        "operand.inner": "@parameter.inside",
        "operand.outer": "@parameter.around",
        "parameter.inner": "@parameter.inside",
        "parameter.outer": "@parameter.around",
      },
    },
  },
};
