import { layOut } from "./layout.ts";
import type { Part } from "./part.ts";

addEventListener("message", ({ data }: MessageEvent<Part>) => postMessage(layOut(data)));
