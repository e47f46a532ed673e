import { commaSeparated } from "./lists.js";
import { lastName, symbolName } from "./names.js";

/** @type {RuleBuilders<string, never>} */
export const directiveRules = {
  directive: ($) =>
    choice(
      $.version_directive,
      $.target_directive,
      $.address_size_directive,
      // Outweighs the same pragma as the end of a prototype: see `conflicts`.
      prec.dynamic(1, $.pragma_directive),
      $.alias_directive,
      $.branch_targets_directive,
      $.call_targets_directive,
      $.call_prototype_directive,
      $.file_directive,
      $.location_directive,
      $.intermediate_location_directive,
      $.section_directive,
      $.dwarf_directive,
      $.intermediate_source_directive,
    ),

  version_directive: ($) => seq(".version", field("version", $.version_number)),

  target_directive: ($) =>
    seq(".target", field("architecture", lastName($)), repeat(seq(",", field("option", lastName($))))),

  address_size_directive: ($) => seq(".address_size", field("size", $._count)),

  pragma_directive: ($) => seq(".pragma", $._pragma_values, ";"),

  _pragma_values: ($) => commaSeparated(field("value", $.string_literal)),

  alias_directive: ($) =>
    seq(".alias", field("name", symbolName($)), ",", field("aliasee", symbolName($)), ";"),

  branch_targets_directive: ($) => seq($._label_start, ".branchtargets", $._branch_targets, ";"),

  _branch_targets: ($) => commaSeparated(field("target", choice(symbolName($), $.label_range))),

  label_range: ($) => seq(field("name", symbolName($)), "<", field("count", $._count), ">"),

  call_targets_directive: ($) => seq($._label_start, ".calltargets", $._call_targets, ";"),

  _call_targets: ($) => commaSeparated(field("target", symbolName($))),

  call_prototype_directive: ($) => seq($._label_start, ".callprototype", $._call_signature, ";"),

  _call_signature: ($) =>
    seq(
      optional(field("results", alias($._result_parameters, $.parameter_list))),
      $.sink,
      optional(field("parameters", $.parameter_list)),
      repeat(field("directive", alias($._prototype_directive, $.tuning_directive))),
    ),

  _prototype_directive: ($) =>
    choice(
      field("name", ".noreturn"),
      seq(field("name", choice(".abi_preserve", ".abi_preserve_control")), field("value", $._count)),
    ),
};
