"""Declares the C extension. The rest of the package is in pyproject.toml."""

import sys
from glob import glob
from sysconfig import get_config_var

from setuptools import Extension, setup

# One abi3 wheel serves Python 3.10 and later, apart from free-threaded builds, which lack that ABI.
abi3 = not get_config_var("Py_GIL_DISABLED")

setup(
    ext_modules=[
        Extension(
            "tree_sitter_ptx._binding",
            sources=["bindings/python/tree_sitter_ptx/binding.c", "src/parser.c", "src/scanner.c"],
            # Also puts the headers in the sdist.
            depends=sorted(glob("src/*/*.h")),
            include_dirs=["src"],
            define_macros=[("Py_LIMITED_API", "0x030A0000")] if abi3 else [],
            extra_compile_args=["/std:c11", "/utf-8"] if sys.platform == "win32" else ["-std=c11"],
            py_limited_api=abi3,
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp310"}} if abi3 else {},
)
