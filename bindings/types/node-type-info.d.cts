import type { FieldName, NodeType, Supertype } from "./names.cjs";

export interface NodeReference {
  type: NodeType | Supertype;
  named: boolean;
}

/** What a field, or the named children outside any field, can hold. */
export interface ChildInfo {
  multiple: boolean;
  required: boolean;
  types: NodeReference[];
}

/** One entry of src/node-types.json. */
export interface NodeTypeInfo extends NodeReference {
  root?: boolean;
  extra?: boolean;
  fields?: Partial<Record<FieldName, ChildInfo>>;
  children?: ChildInfo;
  /** Only a supertype has these. */
  subtypes?: NodeReference[];
}
