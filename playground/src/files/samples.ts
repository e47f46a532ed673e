import race from "../../../examples/race.ptx?raw";
import reverse from "../../../examples/reverse.cu?raw";
import transpose from "../../../examples/transpose.ptx?raw";
import brighten from "../../samples/brighten.cu?raw";
import broken from "../../samples/broken.ptx?raw";
import debugBuild from "../../samples/debug-build.ptx?raw";
import saxpy from "../../samples/saxpy.ptx?raw";
import scale from "../../samples/scale.cuh?raw";
import tensorCores from "../../samples/tensor-cores.ptx?raw";

export interface Sample {
  readonly title: string;
  readonly name: string;
  readonly text: string;
  /** The files that its `.loc`s point into, by name. */
  readonly sources?: Readonly<Record<string, string>>;
  /** The text of an access, which is drawn as the sample first opens. */
  readonly access?: string;
}

export const SAMPLES: readonly Sample[] = [
  { title: "A simple kernel", name: "saxpy.ptx", text: saxpy },
  { title: "Tensor cores", name: "tensor-cores.ptx", text: tensorCores },
  { title: "A bank conflict", name: "transpose.ptx", text: transpose, access: "ld.shared" },
  { title: "A race", name: "race.ptx", text: race, sources: { "reverse.cu": reverse } },
  {
    title: "A debug build",
    name: "debug-build.ptx",
    text: debugBuild,
    sources: { "brighten.cu": brighten, "scale.cuh": scale },
  },
  { title: "A broken kernel", name: "broken.ptx", text: broken },
];
