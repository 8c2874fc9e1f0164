"""Numba pipelines that do less work, to shorten the first start.

Numba optimises every function and makes machine code for it, and then does so again in each caller that
it is linked into. With calls nested ten deep, most of a first start would go on machine code that never runs.
Here a function that only compiled code calls stops at LLVM IR, and each kernel is optimised once, as a whole.
"""

from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm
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


class _Library(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        """Only move variables into registers and merge blocks, which keeps the IR small."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes = llvm.create_new_function_pass_manager()
                passes.add_sroa_pass()
                passes.add_simplify_cfg_pass()
                passes.run(function, self._codegen._pass_builder())


class _LinkOnlyLibrary(_Library):
    def finalize(self) -> None:
        """Keep the IR as it is, for kernels to link."""
        self._finalized = True

    @property
    def codegen(self) -> Any:
        """Numba would store the function's environment in its machine code, and there is no such code."""
        return SimpleNamespace(set_env=lambda *_: None) if self._finalized else self._codegen


class _KernelLibrary(_Library):
    def finalize(self) -> None:
        """Link each function once, after all its callers, since LLVM leaves out what nothing calls yet."""
        callees_first: dict[Any, None] = {}

        def visit(library: Any) -> None:
            for callee in library._linking_libraries if isinstance(library, _Library) else ():
                if callee not in callees_first:
                    visit(callee)
                    callees_first[callee] = None

        visit(self)
        self._linking_libraries = list(reversed(callees_first))
        super().finalize()

    def _optimize_final_module(self) -> None:
        """Optimise once. Numba's first round serves reference counting, which is switched off."""
        passes, builder = self._codegen._module_pass_manager(opt=2)
        passes.run(self._final_module, builder)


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
