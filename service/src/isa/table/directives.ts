// The directives, with the words that begin a declaration. `needs` is in the notation of the instructions.
import type { NamedNodeType } from "tree-sitter-ptx/web";

/** `kernel` and `function` are the place between such a header and its body. */
export type DirectivePlace = "module" | "body" | "kernel" | "function";

export interface DirectiveRow {
  readonly name: string;
  readonly summary: string;
  /** Where it can come first in a statement. None for a word that only stands inside one. */
  readonly places: readonly DirectivePlace[];
  readonly needs?: string;
  /** The statement that it makes, if that is its alone. */
  readonly statement?: NamedNodeType;
  /** Its values must be above 0. This and the next two are only for a directive in a function's header. */
  readonly isPositive?: boolean;
  readonly excludes?: string;
  readonly requires?: readonly string[];
}

type Extras = Omit<DirectiveRow, "name" | "summary" | "places">;

const at =
  (...places: DirectivePlace[]) =>
  (name: string, summary: string, extras: Extras = {}): DirectiveRow => ({
    name,
    summary,
    places,
    ...extras,
  });

const inModule = at("module");
const inBody = at("body");
const anywhere = at("module", "body");
const onKernel = at("kernel");
const onFunction = at("function");
const inside = at();

export const DIRECTIVE_ROWS: readonly DirectiveRow[] = [
  anywhere(".reg", "Declares registers."),
  inBody(".param", "Declares a parameter, or a variable that is passed in a call."),
  anywhere(".local", "Declares memory that each thread has for itself."),
  anywhere(".shared", "Declares memory that the threads of a block share."),
  anywhere(".global", "Declares memory that all threads share."),
  anywhere(".const", "Declares memory that kernels can only read."),
  anywhere(".tex", "Declares a texture, in the way that `.texref` replaced.", { needs: "@<1.5" }),
  inModule(".entry", "Declares a kernel, which the host launches."),
  anywhere(".func", "Declares a function, which kernels and other functions call."),
  inModule(".visible", "Lets other modules link to the name."),
  anywhere(
    ".extern",
    "Says that another module defines the name or, for a `.shared` array with no size, that the launch sizes it.",
  ),
  inModule(".weak", "Lets other modules link to the name, unless one has a `.visible` definition.", {
    needs: "@3.1",
  }),
  inModule(".common", "Lets several modules define a global variable; the largest is used.", {
    needs: "@5.0",
  }),

  inModule(".version", "Gives the version of the PTX ISA that the module is written in.", {
    statement: "version_directive",
  }),
  anywhere(".target", "Gives the GPU architecture whose features the module may use.", {
    statement: "target_directive",
  }),
  inModule(".address_size", "Says whether addresses have 32 or 64 bits.", {
    needs: "@2.3",
    statement: "address_size_directive",
  }),
  anywhere(".alias", "Makes one function another name for a second.", {
    needs: "@6.3/30",
    statement: "alias_directive",
  }),
  at("module", "body", "kernel")(".pragma", "Passes hints to the assembler.", {
    needs: "@2.0",
    statement: "pragma_directive",
  }),

  inBody(".loc", "Gives the source file, line and column of the instructions that follow.", {
    statement: "location_directive",
  }),
  inBody(".loc_intermediate", "Gives the position, in an intermediate language, of the next instruction.", {
    needs: "@9.4",
    statement: "intermediate_location_directive",
  }),
  inModule(".file", "Gives a source file the number that `.loc` uses.", { statement: "file_directive" }),
  inModule(".section", "Holds DWARF debug data.", { needs: "@2.0", statement: "section_directive" }),
  inModule("@@DWARF", "Holds DWARF debug data, in the way that `.section` replaced.", {
    needs: "@<2.0",
    statement: "dwarf_directive",
  }),
  inModule(".nv_intermediate_source_section", "Holds the module's source in an intermediate language.", {
    needs: "@9.4",
    statement: "intermediate_source_directive",
  }),

  inBody(".branchtargets", "Lists the labels that a `brx.idx` chooses among.", {
    needs: "@6.0/30",
    statement: "branch_targets_directive",
  }),
  inBody(".calltargets", "Lists the functions that an indirect call may reach.", {
    needs: "@2.1/20",
    statement: "call_targets_directive",
  }),
  inBody(".callprototype", "Gives the signature for an indirect call.", {
    needs: "@2.1/20",
    statement: "call_prototype_directive",
  }),

  onKernel(".maxntid", "Limits the threads in a block to the product of these sizes.", {
    needs: "@1.3",
    isPositive: true,
  }),
  onKernel(".reqntid", "Fixes the size of a block.", {
    needs: "@2.1",
    isPositive: true,
    excludes: ".maxntid",
  }),
  onKernel(".maxnreg", "Limits the registers of each thread.", { needs: "@1.3", isPositive: true }),
  onKernel(".minnctapersm", "Asks for room for this many blocks on each multiprocessor.", {
    needs: "@2.0",
    isPositive: true,
  }),
  onKernel(".maxnctapersm", "The earlier name of `.minnctapersm`.", { needs: "@<2.1" }),
  onKernel(".minperctamemory", "Gives the fewest bytes of global memory that each block needs for itself.", {
    needs: "@9.4/80",
  }),
  onKernel(".reqnctapercluster", "Fixes the size of a cluster, in blocks.", { needs: "@7.8/90" }),
  onKernel(".maxclusterrank", "Limits the blocks in a cluster.", {
    needs: "@7.8/90",
    excludes: ".reqnctapercluster",
  }),
  onKernel(".explicitcluster", "Requires a launch that gives the size of a cluster.", { needs: "@7.8/90" }),
  onKernel(".blocksareclusters", "Makes a launch's grid count clusters, not blocks.", {
    needs: "@9.0/90",
    requires: [".reqntid", ".reqnctapercluster"],
  }),
  onFunction(".noreturn", "Says that the function never returns to its caller.", { needs: "@6.4/30" }),
  onFunction(".abi_preserve", "Gives how many general registers the function keeps for its caller.", {
    needs: "@9.0/80",
  }),
  onFunction(".abi_preserve_control", "Gives how many control registers the function keeps for its caller.", {
    needs: "@9.0/80",
  }),
  at("kernel", "function")(".language", "Names the source languages of a kernel or function.", {
    needs: "@9.3",
  }),

  inside(".align", "Puts a variable at an address that is a multiple of this many bytes."),
  inside(".attribute", "Gives a variable or function special properties, such as `.managed`.", {
    needs: "@~4.0",
  }),
  inside(".ptr", "Says that a kernel's parameter is a pointer, and to what memory.", { needs: "@2.2" }),
  inside(".hidden", "Marks a kernel's parameter as hidden.", { needs: "@8.8" }),
  inside(".code_block", "Holds one file's source in an intermediate language.", { needs: "@9.4" }),
  inside(".ir_name", "Names the intermediate language of a `.code_block`.", { needs: "@9.4" }),
  inside(".sourceFileName", "Gives the `.file` number of a `.code_block`.", { needs: "@9.4" }),
  inside(".source_begin", "Begins the raw text of a `.code_block`.", { needs: "@9.4" }),
  inside(".source_end", "Ends the raw text of a `.code_block`.", { needs: "@9.4" }),
];
