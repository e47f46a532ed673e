// What the text of a kernel shows of the launches that it was written for.
import type { Body } from "../flow/index.ts";
import type { Segment } from "../model/index.ts";

export type Sign = "y" | "z" | "shape" | "required" | "warps" | "cluster";

const SIGNS: Readonly<Record<string, Sign>> = {
  "%tid.y": "y",
  "%tid.z": "z",
  "%ntid": "shape",
  ".reqntid": "required",
  "shfl.": "warps",
  "mma.": "warps",
  "bar.warp": "warps",
  mapa: "cluster",
  multicast: "cluster",
  "cta_group::2": "cluster",
  "%cluster": "cluster",
};
const ANY_SIGN = new RegExp(Object.keys(SIGNS).join("|").replaceAll(".", "\\."), "g");

function signsOf({ text }: Segment): Set<Sign> {
  return new Set(text.match(ANY_SIGN)?.map((word) => SIGNS[word] as Sign));
}

export function signsIn(bodies: readonly Body[]): Set<Sign> {
  const signs = new Set<Sign>();
  for (const { segments } of bodies)
    for (const segment of segments) for (const sign of segment.fact(signsOf, undefined)) signs.add(sign);
  return signs;
}
