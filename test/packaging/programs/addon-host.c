// Loads a prebuild as Node does and prints the tree of a text: `addon-host ADDON TEXT`.
// It stands in for Node where there is none to run, or none that the tree-sitter package loads in.
#include <stdio.h>
#include <string.h>
#include <tree_sitter/api.h>

#ifdef _WIN32
#include <windows.h>
#define EXPORT __declspec(dllexport)
#define open_library(path) LoadLibraryA(path)
#define find_symbol GetProcAddress
#else
#include <dlfcn.h>
#define EXPORT __attribute__((visibility("default")))
#define open_library(path) dlopen(path, RTLD_NOW)
#define find_symbol dlsym
#endif

static const TSLanguage *language;

EXPORT int napi_create_external(void *env, void *data, void *finalize, void *hint, void **result) {
  *result = data;
  return 0;
}

EXPORT int napi_type_tag_object(void *env, void *value, const void *tag) { return 0; }

EXPORT int napi_set_named_property(void *env, void *object, const char *name, void *value) {
  if (strcmp(name, "language") == 0) language = value;
  return 0;
}

EXPORT int napi_throw_error(void *env, const char *code, const char *message) { return puts(message) < 0; }

static int fail(const char *message) {
  fprintf(stderr, "%s\n", message);
  return 1;
}

int main(int argc, char **argv) {
  void *addon = open_library(argv[1]);
  if (!addon) return fail("The addon does not load");
  void *(*initialize)(void *, void *) = (void *)find_symbol(addon, "napi_register_module_v1");
  if (!initialize) return fail("The addon has no entry point");
  initialize(NULL, NULL);

  TSParser *parser = ts_parser_new();
  if (!language || !ts_parser_set_language(parser, language)) return fail("The addon gave no usable language");
  TSTree *tree = ts_parser_parse_string(parser, NULL, argv[2], strlen(argv[2]));
  puts(ts_node_string(ts_tree_root_node(tree)));
  return 0;
}
