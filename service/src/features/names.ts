// What a module's kernels, functions and variables are called in lists, where no two may look alike.
import type { Declaration, Module } from "../analysis/index.ts";
import { shortName, wordsOf } from "./demangle.ts";
import { remembered } from "./remembered.ts";

/** With more than this, a number tells them apart better. */
const MOST_DIFFERENCES = 4;

const shortNameOf = remembered(({ name, isCode }: Declaration) => shortName(name, { isVariable: !isCode }));
const wordsIn = remembered(({ name }: Declaration) => wordsOf(name));

function grouped<Key>(
  items: Iterable<Declaration>,
  keyOf: (item: Declaration) => Key,
): Map<Key, Declaration[]> {
  const groups = new Map<Key, Declaration[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Parts namesakes at the first word in which they differ, and then each part again. */
function* tellApart(
  namesakes: Declaration[],
  from = 0,
  told: string[] = [],
): Generator<[Declaration, string[]]> {
  const [first] = namesakes as [Declaration];
  if (namesakes.length === 1) return yield [first, told];
  const words = wordsIn(first);
  let at = from;
  while (at < words.length && namesakes.every((each) => wordsIn(each)[at] === words[at])) at++;
  const parts = grouped(namesakes, (each) => wordsIn(each)[at]);
  if (parts.size === 1 || told.length >= MOST_DIFFERENCES)
    for (const [index, each] of namesakes.entries()) yield [each, [...told, `#${index + 1}`]];
  else for (const [word, part] of parts) yield* tellApart(part, at + 1, word ? [...told, word] : told);
}

/** Each name of a module once, by its definition if it has one, in order: `reduce<…> (float, 256)`. */
export const listedNames: (module: Module) => ReadonlyMap<Declaration, string> = remembered((module) => {
  const listed = module.declarations.filter(
    (each) => (each.isCode || each.spelledStorage) && module.definitionOf(each) === each,
  );
  const names = new Map(listed.map((each) => [each, shortNameOf(each)]));
  for (const [name, namesakes] of grouped(listed, shortNameOf)) {
    for (const [declaration, told] of namesakes.length > 1 ? tellApart(namesakes) : [])
      if (told.length > 0) names.set(declaration, `${name} (${told.join(", ")})`);
  }
  return names;
});

export function listedName(module: Module, declaration: Declaration): string {
  return listedNames(module).get(module.definitionOf(declaration)) ?? shortNameOf(declaration);
}
