#include <Python.h>

const void *tree_sitter_ptx(void);

// The tree_sitter package recognises a language by its capsule's name.
static PyObject *language(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
  return PyCapsule_New((void *)tree_sitter_ptx(), "tree_sitter.Language", NULL);
}

static PyMethodDef methods[] = {
  {"language", language, METH_NOARGS, "Return the PTX language, to pass to tree_sitter.Language."},
  {0},
};

static PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
  {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
  {0},
};

static PyModuleDef definition = {
  PyModuleDef_HEAD_INIT,
  .m_name = "tree_sitter_ptx._binding",
  .m_methods = methods,
  .m_slots = slots,
};

PyMODINIT_FUNC PyInit__binding(void) { return PyModuleDef_Init(&definition); }
