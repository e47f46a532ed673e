#ifndef TREE_SITTER_PTX_H_
#define TREE_SITTER_PTX_H_

typedef struct TSLanguage TSLanguage;

#ifdef __cplusplus
extern "C" {
#endif

/** The PTX language, for `ts_parser_set_language`. It is static: there is nothing to free. */
const TSLanguage *tree_sitter_ptx(void);

#ifdef __cplusplus
}
#endif

#endif
