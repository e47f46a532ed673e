- id: ptx-ls
  name: Check PTX
  description: Checks .ptx files, and inline PTX in C, C++, CUDA, Python and Rust. It needs ptx-ls on PATH.
  entry: ptx-ls check
  language: system
  files: (?i)\.(ptx|cuh?|[ch](pp|xx|\+\+)?|cc|hh|inl|inc|ipp|tpp|py|rs)$
