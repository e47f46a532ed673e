import type { Span } from "../../document/index.ts";

/** An edit that mends a problem away from where the problem is shown. Its span is replaced by `text`. */
export interface Fix extends Span {
  readonly title: string;
  readonly text: string;
}
