-- The lexer for each filetype that can hold inline PTX.
return { c = "c", cpp = "c", cuda = "c", python = "python", rust = "rust" }
