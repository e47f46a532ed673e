; Generated from queries/indents.scm by `npm run generate -- editors`.

(instruction) @indent

; Zed indents to the end of a node, unless it is told where the closing bracket is.
(_ "{" "}" @end) @indent
(_ "(" ")" @end) @indent
