fn main() {
    println!("cargo:rerun-if-changed=src");

    let mut build = cc::Build::new();
    build
        .include("src")
        .files(["src/parser.c", "src/scanner.c"])
        .warnings(false);
    if build.get_compiler().is_like_msvc() {
        build.flag("/std:c11").flag("/utf-8");
    } else {
        build.flag("-std=c11");
    }
    build.compile("tree-sitter-ptx");
}
