"""Times StableHLO's reference interpreter on a program, and checks opgen's results against it.

Usage: reference.py PROGRAM RESULTS RUNS. It prints the median time in seconds, without that for reading the program.
"""
import statistics
import sys
import time

import numpy
from jax.extend.mlir import ir, passmanager
from jax.interpreters import mlir
from jaxlib.mlir.dialects import stablehlo

program, results, runs = sys.argv[1:]
with mlir.make_ir_context():
    module = ir.Module.parse(open(program).read())
    stablehlo.register_stablehlo_passes()
    passmanager.PassManager.parse("builtin.module(func.func(chlo-legalize-to-stablehlo))").run(module.operation)
    seconds = []
    for _ in range(int(runs)):
        start = time.perf_counter()
        theirs = stablehlo.eval_module(module, [])
        seconds.append(time.perf_counter() - start)
    ours = [ir.Attribute.parse(line) for line in open(results)]
    for got, want in zip(ours, theirs, strict=True):
        got, want = (numpy.array(ir.DenseElementsAttr(a)) for a in (got, want))
        numpy.testing.assert_allclose(got, want, rtol=1e-4, atol=1e-4)
    print(statistics.median(seconds))
