// Loads and stores whose address is of a stack slot, or of a call's parameter.
import type { Name } from "../model/index.ts";
import { Content } from "./contents.ts";
import type { Act } from "./events.ts";
import type { Frame } from "./group.ts";
import type { Operands } from "./registers.ts";
import type { State } from "./state.ts";

const SPACES = new Set([".local", ".param", "generic"]);

function isKernelParameter(frame: Frame, variable: unknown): boolean {
  return frame.back
    ? isKernelParameter(frame.back.frame, variable)
    : (frame.program.declaration?.formals.some((each) => each === variable) ?? false);
}

/** True if the act is such a one, and is done. */
export function accessStack(state: State, frame: Frame, operands: Operands, act: Act): boolean {
  const { effects, template, threads } = act;
  const access = effects.accesses[0];
  if (!access || !SPACES.has(access.space)) return false;
  const { variable, isExact, offsets } = act.place(access);
  const isOwn = variable?.space === ".local" || variable?.space === ".param";
  if (!variable && access.space === ".local" && access.access !== "read") state.stack.forget(threads);
  if (!variable || !isOwn || (variable.space === ".param" && isKernelParameter(frame, variable)))
    return false;

  const { algebra, stack } = state;
  const { type } = operands.operation.traits;
  const start = isExact ? offsets.sharedBy(act.threadList) : undefined;
  const isPlain = effects.kind === "load" || effects.kind === "store";
  const data = template.operands[effects.kind === "load" ? 0 : 1]?.syntax;
  const parts = data?.kind === "vector" ? data.children : [data];
  const { operation } = operands;
  if (
    !type ||
    type.bits > 64 ||
    start === undefined ||
    !isPlain ||
    parts.length * type.bits !== 8 * (act.bytes ?? 0)
  ) {
    if (access.access !== "read") stack.forget(threads, variable);
    frame.registers.forgetOutputs(operation, threads);
    return true;
  }
  const bytes = type.bits / 8;
  for (let index = 0; index < parts.length; index++) {
    const offset = start + index * bytes;
    const part = parts[index];
    if (effects.kind === "store")
      stack.store(act, variable, offset, bytes, operands.contentOf(part, type.bits));
    const register = operation.outputs[operation.template.targets.indexOf(part as Name)];
    if (register === undefined) continue;
    const stored = stack.load(act, variable, offset, bytes);
    const bits = frame.program.widths[register] ?? 32;
    const widened = () => algebra.resize(stored.value, bits, type.name.startsWith(".s"));
    frame.registers.write(
      register,
      threads,
      bits === type.bits ? stored : Content.of(widened, undefined, [stored]),
    );
  }
  return true;
}
