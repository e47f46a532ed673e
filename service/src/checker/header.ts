// `.version`, `.target` and `.address_size`: their order and their values.
import type { Module } from "../analysis/module.ts";
import { child, literalValue, type Syntax } from "../analysis/syntax.ts";
import type { Unit } from "../analysis/unit.ts";
import { findTarget, tableVersion, targetOptions, targets, versionNumber, versions } from "../isa/index.ts";
import { error, placed, warning } from "./report.ts";
import { firstLine } from "./statements.ts";
import type { Diagnostic } from "./types.ts";
import { quote, unknownWord } from "./wording.ts";

const NOT_STATEMENTS = new Set(["dump_banner", "preprocessor_line", "escape_sequence"]);
const HEADER = ["version_directive", "target_directive", "address_size_directive"];

/** `length` is that of the document. */
export function* checkHeaderOrder(module: Module, length: number): Generator<Diagnostic> {
  const units = module.units.filter(({ type }) => !NOT_STATEMENTS.has(type));
  const fault = (unit: Unit, message: string) => error("invalid-header", firstLine(unit), message);
  const [first] = units;
  const version = units.find(({ type }) => type === "version_directive");
  if (!first) return;
  if (!version) {
    if (HEADER.includes(first.type)) yield fault(first, "a module must begin with `.version`");
    return;
  }
  if (version !== first) {
    yield fault(version, "`.version` must come first in a module");
    return;
  }
  if (module.start > 0 && module.units[0] === version) {
    yield fault(version, "a file can have only one `.version`");
  } else if (!units.some(({ type }) => type === "target_directive")) {
    const isRepeated = module.end < length;
    if (!isRepeated) yield fault(units[1] ?? version, "expected `.target` after `.version`");
    return;
  }
  // The header is in order up to the first statement that is not its next part.
  let stage = 0;
  for (const unit of units.slice(1)) {
    const own = HEADER.indexOf(unit.type);
    if (own === stage + 1 || (own === 1 && stage === 1)) stage = own;
    else if (own < 0) stage = HEADER.length;
    else {
      const before = own === 1 ? "`.version`" : "`.target`, once";
      yield fault(unit, `${own === 1 ? "`.target`" : "`.address_size`"} must come straight after ${before}`);
      return;
    }
  }
}

function* checkVersion(module: Module, unit: Unit, directive: Syntax): Generator<Diagnostic> {
  const node = child(directive, "version");
  const { version = "" } = module;
  if (!node) return;
  const span = placed(node, unit);
  // ptxas reads 8.10 as 9.0.
  const [major = 0, minor = 0] = version.split(".").map(Number);
  if (!/^\.version[ \t]*\d/.test(directive.text)) {
    const keyword = placed(firstLine(directive), unit);
    yield error("invalid-header", keyword, "only spaces or tabs can separate `.version` from its number");
  } else if (module.platform.newerThanTable) {
    yield warning(
      "newer-version",
      span,
      `PTX ISA ${version} is newer than ${tableVersion}, so what is unknown is not reported`,
    );
  } else if (!versions.includes(((major * 10 + minor) / 10).toFixed(1))) {
    yield error("invalid-header", span, `there is no PTX ISA ${version}`);
  }
}

function targetFault(module: Module, word: Syntax, isFirst: boolean): [string, string?] | undefined {
  const { text } = word;
  const { version, options, platform } = module;
  const known = findTarget(text);
  if (!known) {
    const names = (isFirst ? targets : [...targetOptions, ...targets]).map(({ name }) => name);
    return platform.newerThanTable ? undefined : unknownWord("target", text, names);
  }
  if (isFirst && !known.name.startsWith("sm_"))
    return ["`.target` must begin with an architecture, such as `sm_90`"];
  if (text === "texmode_independent" && options.includes("texmode_unified")) {
    return ["`texmode_independent` cannot be combined with `texmode_unified`"];
  }
  if (text === "map_f64_to_f32" && (platform.architecture?.number ?? 0) >= 13) {
    return ["`map_f64_to_f32` is only for targets before sm_13"];
  }
  if (!version || !versions.includes(version) || versionNumber(version) >= versionNumber(known.version))
    return undefined;
  return [`${quote(text)} needs PTX ISA ${known.version} or later, but \`.version\` is ${version}`];
}

/** Tools that extract or shorten PTX drop the sections, so this is only worth a warning. */
function lacksDebugData({ units, isFragment }: Module): boolean {
  return (
    !isFragment && !units.some(({ type }) => /^(section_directive|dwarf_directive|dump_banner)$/.test(type))
  );
}

export function* checkHeaderValues(module: Module): Generator<Diagnostic> {
  let isFirst = true;
  const isBare = module.options.includes("debug") && lacksDebugData(module);
  for (const { unit, directive } of module.directives) {
    if (directive.isBroken) continue;
    if (unit.type === "version_directive") yield* checkVersion(module, unit, directive);
    else if (directive.type === "target_directive") {
      for (const word of directive.children) {
        const fault = targetFault(module, word, isFirst);
        const code = fault?.[0].includes("needs PTX ISA") ? "version-too-old" : "invalid-header";
        if (fault) yield error(code, placed(word, unit), ...fault);
        else if (word.text === "debug" && isBare) {
          yield warning(
            "invalid-header",
            placed(word, unit),
            "ptxas refuses `debug` in a module with no `.section`",
          );
        }
        isFirst = false;
      }
    } else if (unit.type === "address_size_directive") {
      const size = literalValue(child(directive, "size"));
      const span = placed(directive, unit);
      if (size !== undefined && size !== 32 && size !== 64) {
        yield error("invalid-header", span, "`.address_size` must be 32 or 64");
      } else if (size === 32 && (module.platform.architecture?.number ?? 0) >= 90) {
        yield error("unsupported-target", span, `${module.target} has no 32-bit addresses`);
      }
    }
  }
}
