"""Writes the artifacts in this folder. Run it here, with jax installed."""
import jax
import jax.numpy as jnp
from jaxlib.mlir import ir
from jaxlib.mlir._mlir_libs import _jax_mlir_ext
from jaxlib.mlir.dialects import stablehlo

jax.config.update("jax_traceback_in_locations_limit", 0)
exported = jax.export.export(jax.jit(lambda x: jnp.maximum(x, 0) * 2))(jax.ShapeDtypeStruct((3,), jnp.float32))
open("model.mlirbc", "wb").write(exported.mlir_module_serialized)

registry = ir.DialectRegistry()
_jax_mlir_ext.register_dialects(registry)
with ir.Context() as context:
    context.append_dialect_registry(registry)
    context.load_all_available_dialects()
    stablehlo.register_dialect(context)
    stablehlo.deserialize_portable_artifact(context, exported.mlir_module_serialized)  # which loads the dialect quant
    context.allow_unregistered_dialects = True
    for name, version in ("program", "0.9.0"), ("program", "0.14.0"), ("program", "1.0.0"), ("program", "1.17.0"), ("recent", "1.17.0"):
        module = ir.Module.parse(open(f"{name}.mlir").read())
        open(f"{name}-{version}.mlirbc", "wb").write(stablehlo.serialize_portable_artifact(module, version, name == "recent"))
