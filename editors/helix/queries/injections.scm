; Generated from queries/injections.scm by `npm run generate -- editors`.

; Compilers write comments by the thousand, so only those with a note or a link get a parser of their own.
((comment) @injection.content
  (#match? @injection.content "TODO|FIXME|NOTE|HACK|XXX|https?:")
  (#set! injection.language "comment"))
