// Every rule. From this list come the checks, `ptx-ls explain`, docs/reference/rules.md and the settings' schema.
import { BARRIERS } from "./hazards/barriers.ts";
import { COURSE } from "./hazards/course.ts";
import { EARLY_SIGNAL } from "./hazards/early-signal.ts";
import { MBARRIERS } from "./hazards/mbarriers.ts";
import { MISALIGNED_ACCESS } from "./hazards/misaligned-access.ts";
import { MISSING_COMMIT } from "./hazards/missing-commit.ts";
import { MISSING_PROXY_FENCE } from "./hazards/missing-proxy-fence.ts";
import { OUT_OF_BOUNDS } from "./hazards/out-of-bounds.ts";
import { PARAMETER_OVERREAD } from "./hazards/parameter-overread.ts";
import { SHARED_RACE } from "./hazards/shared-race.ts";
import { STALE_SPIN } from "./hazards/stale-spin.ts";
import { TENSOR_MEMORY_LEAK } from "./hazards/tensor-memory-leak.ts";
import { TRIALS } from "./hazards/trials.ts";
import { UNFINISHED_COPY } from "./hazards/unfinished-copy.ts";
import { UNWRITTEN_REGISTER } from "./hazards/unwritten-register.ts";
import { WARPS } from "./hazards/warps.ts";
import { WGMMA } from "./hazards/wgmma.ts";
import { WRONG_STATE_SPACE } from "./hazards/wrong-state-space.ts";
import { CLANG_ONLY } from "./inline/clang-only.ts";
import { COMMENT_SWALLOWS_CODE } from "./inline/comment-swallows-code.ts";
import { INVALID_CONSTRAINT } from "./inline/constraints.ts";
import { INLINE_INSTRUCTIONS } from "./inline/instructions.ts";
import { MISSING_VOLATILE } from "./inline/missing-volatile.ts";
import { INLINE_NAMES } from "./inline/names.ts";
import { OPERAND_USE } from "./inline/operand-use.ts";
import { INVALID_PLACEHOLDER } from "./inline/placeholders.ts";
import { CALLS } from "./ptxas/calls.ts";
import { CHARACTERS } from "./ptxas/characters.ts";
import { CONSTANT_SPACE } from "./ptxas/constant-space.ts";
import { CONSTANTS } from "./ptxas/constants.ts";
import { CTA_GROUPS } from "./ptxas/cta-groups.ts";
import { DEBUG_DATA } from "./ptxas/debug-data.ts";
import { DEBUG_POSITIONS } from "./ptxas/debug-positions.ts";
import { DIRECTIVES } from "./ptxas/directives.ts";
import { HEADER } from "./ptxas/header.ts";
import { INITIALIZERS } from "./ptxas/initializers.ts";
import { INSTRUCTIONS } from "./ptxas/instructions.ts";
import { MEMORY_OPERANDS } from "./ptxas/memory.ts";
import { NAMES } from "./ptxas/names.ts";
import { NARROW_PARAMETERS } from "./ptxas/narrow-parameters.ts";
import { NOT_PTX } from "./ptxas/not-ptx.ts";
import { PLACEMENT } from "./ptxas/placement.ts";
import { PLATFORM } from "./ptxas/platform.ts";
import { PREPROCESSOR } from "./ptxas/preprocessor.ts";
import { SIGNATURES } from "./ptxas/signatures.ts";
import { SYNTAX } from "./ptxas/syntax.ts";
import { UNDECLARED } from "./ptxas/undeclared.ts";
import { VARIABLES } from "./ptxas/variables.ts";
import { WRONG_DECLARATIONS } from "./ptxas/wrong-declarations.ts";
import type { Explanation, Rule } from "./rule.ts";
import { UNUSED_IGNORE } from "./unused-ignore.ts";

const LIST = [
  // Each of these reviews what the ones before it leave.
  NOT_PTX,
  PLACEMENT,
  HEADER,
  SYNTAX,
  PREPROCESSOR,
  CHARACTERS,
  PLATFORM,
  // The rest of what ptxas refuses.
  INSTRUCTIONS,
  CALLS,
  MEMORY_OPERANDS,
  WRONG_DECLARATIONS,
  CTA_GROUPS,
  CONSTANTS,
  VARIABLES,
  INITIALIZERS,
  CONSTANT_SPACE,
  SIGNATURES,
  NARROW_PARAMETERS,
  DIRECTIVES,
  NAMES,
  DEBUG_DATA,
  DEBUG_POSITIONS,
  UNDECLARED,
  // What assembles, and can then misbehave.
  UNWRITTEN_REGISTER,
  PARAMETER_OVERREAD,
  COURSE,
  MISSING_COMMIT,
  WGMMA,
  EARLY_SIGNAL,
  TENSOR_MEMORY_LEAK,
  STALE_SPIN,
  BARRIERS,
  WARPS,
  MBARRIERS,
  WRONG_STATE_SPACE,
  MISALIGNED_ACCESS,
  SHARED_RACE,
  UNFINISHED_COPY,
  MISSING_PROXY_FENCE,
  OUT_OF_BOUNDS,
  TRIALS,
  // Inline PTX. A wrong constraint explains errors that the rules after it would find.
  INVALID_CONSTRAINT,
  INVALID_PLACEHOLDER,
  CLANG_ONLY,
  INLINE_INSTRUCTIONS,
  COMMENT_SWALLOWS_CODE,
  INLINE_NAMES,
  OPERAND_USE,
  MISSING_VOLATILE,
  // It runs last, from check.ts, on what all the others have found.
  UNUSED_IGNORE,
] as const;

type CodesOf<Each> = Each extends Rule<infer Code> ? Code : never;

export type DiagnosticCode = CodesOf<(typeof LIST)[number]>;

export const RULES: readonly Rule[] = LIST;

export const EXPLANATIONS: ReadonlyMap<string, Explanation> = new Map(
  RULES.flatMap(({ explains = {} }) => Object.entries(explains)),
);

/** The codes that can be turned off: some are errors in other cases. */
export const WARNING_CODES: ReadonlySet<string> = new Set(
  [...EXPLANATIONS].flatMap(([code, { severity, warnsOf }]) =>
    severity === "warning" || warnsOf ? code : [],
  ),
);
