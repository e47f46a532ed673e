import assert from "node:assert/strict";
import { test } from "node:test";
import { complaintAbout } from "../../../checks/isa/checker.ts";
import { settingOf } from "../../../checks/isa/settings.ts";
import { findSpecialRegister, matchInstruction, platform, resolveMnemonic } from "../../src/isa/index.ts";

const split = (text) => text.match(/(?:\{[^}]*\}|\[[^\]]*\]|[^,])+/g)?.map((part) => part.trim()) ?? [];

/** A register is written as its type (`f32`), and a variable as its state space (`shared`). */
function operand(text) {
  const inner = () => split(text.slice(1, -1)).map(operand);
  if (text.includes("|")) {
    const [first, second] = text.split("|").map(operand);
    return { kind: "pair", first, second };
  }
  if (text.startsWith("{")) return { kind: "vector", elements: inner() };
  if (text.startsWith("[")) {
    return text.includes(",")
      ? { kind: "coordinates", elements: inner() }
      : { kind: "address", base: inner()[0] };
  }
  if (text === "_") return { kind: "sink" };
  if (text === "?") return { kind: "unknown" };
  if (text === "label") return { kind: "label" };
  if (/^-?\d+$/.test(text)) return { kind: "integer", value: Number(text) };
  if (/^-?\d+\.\d+$/.test(text)) return { kind: "float", bits: 64 };
  if (/^[!-]/.test(text)) return { kind: "negated", operator: text[0], operand: operand(text.slice(1)) };
  if (/^(global|shared|local|const)$/.test(text)) return { kind: "variable", space: `.${text}` };
  const [name, selector] = text.split(/(?=\.)/);
  if (findSpecialRegister(name)) return { kind: "special-register", name, selector };
  return { kind: "register", type: `.${name}`, selector };
}

/** Matches an instruction such as `add.s32 s32, b32, 1`, on a header such as `8.0 sm_90`. */
export function match(instruction, header = "") {
  const [, mnemonic, operands] = /^(\S+(?: \.\S+)*) ?(.*)$/.exec(instruction);
  return matchInstruction(
    resolveMnemonic(mnemonic),
    split(operands).map(operand),
    platform(...header.split(" ")),
  );
}

/** Checks real text, with the names that the proof declares. `%b32×2` is short for `%b32, %b32`. */
function complaint(instruction, header) {
  const text = instruction.replace(/([%\w]+)×(\d+)/g, (_, item, count) =>
    Array(Number(count)).fill(item).join(", "),
  );
  return complaintAbout(`${text};`, settingOf(...header.split(" ")));
}

export function takes(header, instructions) {
  for (const text of instructions) test(text, () => assert.equal(complaint(text, header), undefined));
}

/** Each case is a text, a wrong and a right thing to put for the `?` in it or in the header, and the message. */
export function mends(header, cases) {
  for (const [text, wrong, right, message] of cases) {
    test(`${text} on ${header}`.replace("?", wrong), () => {
      const about = (filling) => complaint(text.replace("?", filling), header.replace("?", filling));
      assert.match(about(wrong) ?? "no error", message);
      assert.equal(about(right), undefined);
    });
  }
}
