// The two formats of `check`'s output.
import { styleText } from "node:util";
import type { Diagnostic } from "vscode-languageserver-types";
import type { PtxDocument } from "../document/index.ts";
import { excerpt } from "./excerpt.ts";
import { printable, printableJson } from "./terminal.ts";

/** A diagnostic as `--format json` gives it. Lines and columns count from 1, and the end is excluded. */
export interface Problem {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
  readonly severity: "error" | "warning";
  readonly code: string;
  readonly message: string;
}

/** Each method returns the text to print. */
export interface Report {
  add(problem: Problem, document: PtxDocument): string;
  end(): string;
}

export function toProblem(
  file: string,
  { range: { start, end }, severity, code, message }: Diagnostic,
): Problem {
  return {
    file,
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
    severity: severity === 1 ? "error" : "warning",
    code: String(code),
    message: typeof message === "string" ? message : message.value,
  };
}

export function jsonReport(): Report {
  let isEmpty = true;
  return {
    add(problem) {
      const separator = isEmpty ? "[" : ",";
      isEmpty = false;
      return `${separator}\n  ${printableJson(problem)}`;
    },
    end: () => (isEmpty ? "[]\n" : "\n]\n"),
  };
}

export function textReport(inColour: boolean): Report {
  const paint = (style: "bold" | "red" | "magenta", text: string) =>
    inColour ? styleText(style, text, { validateStream: false }) : text;
  return {
    add({ file, line, column, endLine, endColumn, severity, code, message }, document) {
      const colour = severity === "error" ? "red" : "magenta";
      const start = { line: line - 1, character: column - 1 };
      const end = { line: endLine - 1, character: endColumn - 1 };
      const source = excerpt(document, document.spanOf({ start, end }));
      const number = String(line).padStart(5);
      const place = paint("bold", `${printable(file)}:${line}:${column}:`);
      return [
        `${place} ${paint(colour, `${severity}:`)} ${printable(message)} [${code}]`,
        `${number} | ${source.line}`,
        `${" ".repeat(number.length)} | ${paint(colour, source.caret)}`,
        "",
      ].join("\n");
    },
    end: () => "",
  };
}
