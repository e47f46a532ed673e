import { BASIC_TEXT_OBJECTS } from "./helix.ts";
import type { Editor } from "./translate.ts";

export const ZED: Editor = {
  folder: "editors/zed/languages/ptx",
  queries: {
    highlights: {
      captures: {
        "constant.builtin": "@constant",
        module: "@namespace",
        "variable.builtin": "@variable.special",
      },
    },
    indents: {
      paragraphs: {
        "@indent.begin": "(instruction) @indent",
        "@indent.branch": "",
        "@indent.end": [
          "; Zed indents to the end of a node, unless it is told where the closing bracket is.",
          '(_ "{" "}" @end) @indent',
          '(_ "(" ")" @end) @indent',
        ].join("\n"),
        "@indent.auto": "",
        "@indent.zero": "",
      },
    },
    outline: {
      source: "tags",
      captures: {
        "definition.function": "@item",
        "definition.module": "@item",
        "definition.variable": "@item",
      },
      paragraphs: { "callee:": "", "(call_targets_directive": "" },
    },
    textobjects: {
      captures: BASIC_TEXT_OBJECTS,
      // Zed finds arguments by their brackets, and has no object for a statement.
      paragraphs: {
        "@instruction.outer": "",
        "@parameter.inner": "",
        "results: (_)": "",
        "(argument_list": "",
      },
    },
  },
};
