// The capture names that each editor documents, as far as a language like PTX can use them.

const names = (text: string): string[] => text.trim().split(/\s+/);

/** Our own sub-captures, which a theme that lacks them shows as `function.builtin`. */
export const OPCODE_CLASSES: string[] = names(`
  function.builtin.memory function.builtin.synchronization function.builtin.tensor`);

/** From `:help treesitter-highlight-groups`. The editor tests compare it with the real help file. */
export const NEOVIM_HIGHLIGHTS: string[] = names(`
  attribute comment constant constant.builtin function function.builtin function.call keyword
  keyword.conditional keyword.directive keyword.modifier label module number number.float operator property
  punctuation.bracket punctuation.delimiter string string.escape type type.builtin variable
  variable.builtin variable.parameter`);

/** From the page on themes in Helix's book. */
export const HELIX_HIGHLIGHTS: string[] = names(`
  attribute comment constant constant.builtin constant.character.escape constant.numeric.float
  constant.numeric.integer function function.builtin keyword keyword.control keyword.control.conditional
  keyword.directive keyword.storage.modifier label namespace operator punctuation.bracket
  punctuation.delimiter string type type.builtin variable variable.builtin variable.other.member
  variable.parameter`);

/** By query, from Neovim's help and the contributors' guides of nvim-treesitter and its text objects. */
export const NEOVIM_CAPTURES: Record<string, string[]> = {
  highlights: [...NEOVIM_HIGHLIGHTS, "spell"],
  folds: ["fold"],
  indents: names("indent.auto indent.begin indent.branch indent.end indent.zero"),
  injections: ["injection.content"],
  locals: names(`
    local.definition local.definition.function local.definition.parameter local.definition.var
    local.reference local.scope`),
  textobjects: names(`
    block.inner block.outer comment.inner comment.outer function.inner function.outer parameter.inner
    parameter.outer statement.outer`),
};

/** By query, from the guides in Helix's book. */
export const HELIX_CAPTURES: Record<string, string[]> = {
  highlights: HELIX_HIGHLIGHTS,
  // Helix reads no folds, so this is the name that its own folds.scm files use.
  folds: ["fold"],
  indents: ["align", "anchor", "indent", "outdent"],
  injections: ["injection.content"],
  locals: ["local.reference", "local.scope", ...HELIX_HIGHLIGHTS.map((name) => `local.definition.${name}`)],
  tags: names("definition.constant definition.function definition.section name reference.call"),
  textobjects: names("class comment entry function parameter").flatMap((object) => [
    `${object}.around`,
    `${object}.inside`,
  ]),
};
