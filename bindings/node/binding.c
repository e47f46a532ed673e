// Plain C on Node-API, so that one small binary per platform serves every Node version.
#include <node_api.h>

// Without an import library, the host program need not be named node.exe.
#if defined(_WIN32) && !defined(_MSC_VER)
#include <windows.h>
#define NODE_API(name) ((__typeof__(&name))(void *)GetProcAddress(GetModuleHandleW(NULL), #name))
#else
#define NODE_API(name) name
#endif

const void *tree_sitter_ptx(void);

// The tag by which the tree-sitter package recognises a language.
static const napi_type_tag LANGUAGE_TAG = {0x8AF2E5212AD58ABF, 0xD5006CAD83ABBA16};

NAPI_MODULE_INIT() {
  napi_value language;
  if (NODE_API(napi_create_external)(env, (void *)tree_sitter_ptx(), NULL, NULL, &language) != napi_ok ||
      NODE_API(napi_type_tag_object)(env, language, &LANGUAGE_TAG) != napi_ok ||
      NODE_API(napi_set_named_property)(env, exports, "language", language) != napi_ok) {
    NODE_API(napi_throw_error)(env, NULL, "tree-sitter-ptx could not export its language");
  }
  return exports;
}
