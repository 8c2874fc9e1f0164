"""A Numba pipeline for functions that only other compiled code calls.

Numba optimises every function and makes machine code for it, and then does so again in each caller that
it is linked into. With calls nested ten deep, most of a first start goes on machine code that never runs.
This pipeline stops at LLVM IR, so that each kernel is optimised once, as a whole.
"""

from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class LinkOnlyCompiler(Compiler):
    def define_pipelines(self) -> Any:
        self.state.library = _LinkOnlyLibrary(
            self.state.targetctx.codegen(), self.state.func_id.func_qualname
        )
        return super().define_pipelines()


class _LinkOnlyLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """Leave optimisation to the kernel that this function ends up in."""

    def _finalize_final_module(self) -> None:
        """Keep the IR for callers to link, and load only the variables that Numba goes on to set."""
        self._finalized = True
        linkable = self._get_module_for_linking()
        variables = (each for each in linkable.global_variables if each.linkage == llvm.Linkage.common)
        self._final_module = llvm.parse_assembly("\n".join(map(str, variables)))
        self._final_module.data_layout = linkable.data_layout
        super()._finalize_final_module()
