"""Numba pipelines that do less work, to shorten the first start.

Numba optimises every function and makes machine code for it, and then does so again in each caller that
it is linked into. With calls nested ten deep, most of a first start would go on machine code that never runs.
Here a function that only compiled code calls stops at LLVM IR, and each kernel is optimised once, as a whole.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

# Numba's passes for what no kernel here uses: closures, `with`, unrolled tuples and array expressions.
_NEEDLESS_PASSES = {
    "WithLifting",
    "InlineClosureLikes",
    "MakeFunctionToJitFunction",
    "InlineInlinables",
    "FindLiterallyCalls",
    "LiteralUnroll",
    "LiteralPropagationSubPipelinePass",
    "NopythonRewrites",
}


class _KernelLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """Optimise once. Numba's first round serves reference counting, which is switched off."""
        passes, *builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, *builder)


class _LinkOnlyLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """Leave optimisation to the kernel that this function ends up in."""

    def _finalize_final_module(self) -> None:
        """Keep the IR for callers to link, and load nothing."""
        self._finalized = True

    @property
    def codegen(self) -> Any:
        """Numba goes on to set a variable in the loaded code, which here nothing would read."""
        return SimpleNamespace(set_env=lambda *_: None) if self._finalized else self._codegen


class KernelCompiler(Compiler):
    library_type: Any = _KernelLibrary

    def define_pipelines(self) -> Any:
        self.state.library = self.library_type(
            self.state.targetctx.codegen(), self.state.func_id.func_qualname
        )
        self.state.library.enable_object_caching()
        pipelines = super().define_pipelines()
        for pipeline in pipelines:
            pipeline.passes = [each for each in pipeline.passes if each[0].__name__ not in _NEEDLESS_PASSES]
        return pipelines


class LinkOnlyCompiler(KernelCompiler):
    library_type = _LinkOnlyLibrary
