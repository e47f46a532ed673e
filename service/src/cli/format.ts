// `ptx-ls format`.
import { type Options, UsageError } from "./command.ts";

export async function run(_paths: readonly string[], _options: Options): Promise<number> {
  throw new UsageError("unknown command 'format'");
}
