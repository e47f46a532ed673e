"""Declares the C extension. The rest of the package is in pyproject.toml."""

import re
import sys
from glob import glob
from sysconfig import get_config_var

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# One abi3 wheel serves Python 3.10 and later, apart from free-threaded builds, which lack that ABI.
abi3 = not get_config_var("Py_GIL_DISABLED")


class BuildExtension(build_ext):
    def get_ext_filename(self, fullname: str) -> str:
        # Python 3.15 puts the platform in an abi3 module's name, where earlier versions do not look for it.
        return re.sub(r"\.abi3-[^.]+", ".abi3", super().get_ext_filename(fullname))


setup(
    cmdclass={"build_ext": BuildExtension},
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
