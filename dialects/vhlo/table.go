package vhlo

// This file says how each op of an artifact maps to StableHLO.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
)

// mapping is all the versions of an op. They differ only in their attributes.
type mapping struct {
	versions int
	rules    []rule
	// target is the op that it becomes, if not that of its name in stablehlo.
	target string
	traits ir.Trait
}

func op(versions int, rules ...rule) mapping { return mapping{versions: versions, rules: rules} }

func (m mapping) as(target string, traits ir.Trait) mapping {
	m.target, m.traits = target, traits
	return m
}

// plainOps have one version, and no attributes.
const plainOps = `abs add after_all and async_done async_start atan2 bitcast_convert case ceil clamp complex convert
	count_leading_zeros create_token divide dynamic_pad dynamic_reshape dynamic_update_slice floor if imag is_finite
	maximum minimum multiply negate not optimization_barrier or partition_id popcnt power real real_dynamic_slice
	remainder replica_id reshape round_nearest_afz round_nearest_even select shift_left shift_right_arithmetic
	shift_right_logical sign subtract tuple uniform_dequantize uniform_quantize while xor`

// inexactOps gained an accuracy in their second version.
const inexactOps = `cbrt cosine exponential exponential_minus_one log log_plus_one logistic rsqrt sine sqrt tan tanh`

// mappingOf returns one without versions for an op that is not known.
func mappingOf(base string) mapping {
	switch {
	case slices.Contains(strings.Fields(plainOps), base):
		return op(1)
	case slices.Contains(strings.Fields(inexactOps), base):
		return op(2, keep("result_accuracy").since(2).unless(isDefaultAccuracy))
	}
	return otherOps()[base]
}

// otherOps is a function so that a program which reads no artifact does not build it.
func otherOps() map[string]mapping {
	var (
		groups     = keep("replica_groups")
		channel    = handle("channel_id").unless(isZero)
		globalIDs  = flag("use_global_device_ids")
		precision  = keep("precision_config").unless(allAreDefault)
		padding    = keep("padding").unless(allAre(0))
		strides    = ints("window_strides").unless(allAre(1))
		sorted     = keep("indices_are_sorted").unless(isZero)
		batchNorm  = op(1, keep("epsilon"), keep("feature_index"))
		dimension  = op(1, keep("dimension"))
		dimensions = op(1, ints("dimensions"))
		einsum     = op(1, keep("einsum_config"))
		counting   = op(1, keep("iota_dimension"))
		transfer   = op(2, handle("channel_id", "channel_type"), keep("is_host_transfer").unless(isZero),
			keep("source_target_pairs").since(2).unless(isEmpty))
		gather = gathered("dimension_numbers", "gather", "offset_dims", "collapsed_slice_dims", "operand_batching_dims",
			"start_indices_batching_dims", "start_index_map", "index_vector_dim").
			since(2, "operand_batching_dims", "start_indices_batching_dims")
		convolution = []rule{
			strides, ints("lhs_dilation").unless(allAre(1)), ints("rhs_dilation").unless(allAre(1)),
			ints("window_reversal").unless(allAre(0)), keep("feature_group_count"), keep("batch_group_count"), precision,
			gathered("dimension_numbers", "conv",
				"input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions",
				"kernel_input_feature_dimension", "kernel_output_feature_dimension", "kernel_spatial_dimensions",
				"output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions"),
		}
	)
	return map[string]mapping{
		"func": op(1, keep("sym_name"), keep("function_type"), keep("sym_visibility").unless(isEmpty),
			keep("arg_attrs").unless(isEmpty), keep("res_attrs").unless(isEmpty)).as("func.func", ir.IsolatedFromAbove),
		"call":   op(1, symbols("callee")).as("func.call", 0),
		"return": op(1).as("stablehlo.return", ir.Terminator),

		"all_gather":           op(2, keep("all_gather_dim"), groups, channel, globalIDs),
		"all_reduce":           op(2, groups, channel, globalIDs),
		"all_to_all":           op(2, keep("split_dimension"), keep("concat_dimension"), keep("split_count"), groups, channel),
		"batch_norm_grad":      batchNorm,
		"batch_norm_inference": batchNorm,
		"batch_norm_training":  batchNorm,
		"broadcast":            op(1, ints("broadcast_sizes")),
		"broadcast_in_dim":     op(1, ints("broadcast_dimensions")),
		"cholesky":             op(1, keep("lower").unless(isZero)),
		"collective_broadcast": op(2, groups, channel, flag("has_dynamic_root").since(2)),
		"collective_permute":   op(1, keep("source_target_pairs"), channel),
		"collective_reduce":    op(1, groups, channel, globalIDs, flag("has_dynamic_root")),
		"compare":              op(1, keep("comparison_direction"), keep("compare_type").unless(isZero)),
		"composite": op(2, keep("name"), keep("composite_attributes").unless(isEmpty), symbols("decomposition"),
			keep("version").unless(isZero)),
		"concatenate":       dimension,
		"constant":          op(1, keep("value")),
		"convolution":       op(1, append(slices.Clip(convolution), padding)...),
		"cross-replica-sum": op(1, groups),
		"custom_call": op(2, keep("call_target_name"), keep("has_side_effect").unless(isZero), keep("backend_config").unless(isEmpty),
			keep("api_version").unless(is(1)), symbols("called_computations").unless(isEmpty),
			keep("operand_layouts").unless(isEmpty, "result_layouts"), keep("result_layouts").unless(isEmpty, "operand_layouts"),
			keep("output_operand_aliases").unless(isEmpty), keep("result_tilings").since(2).unless(isEmpty)),
		"dot": op(1, precision),
		"dot_general": op(2, precision,
			gathered("dot_dimension_numbers", "dot", "lhs_batching_dimensions", "rhs_batching_dimensions",
				"lhs_contracting_dimensions", "rhs_contracting_dimensions"),
			gathered("algorithm", "dot_algorithm", "lhs_precision_type", "rhs_precision_type", "accumulation_type", "lhs_component_count",
				"rhs_component_count", "num_primitive_operations", "allow_imprecise_accumulation").since(2).unless(isNone)),
		"dynamic_broadcast_in_dim": op(1, ints("broadcast_dimensions"),
			ints("known_expanding_dimensions").unless(isEmpty), ints("known_nonexpanding_dimensions").unless(isEmpty)),
		"dynamic_conv":       op(2, append(slices.Clip(convolution), droppedAfter(1, "padding"))...),
		"dynamic_gather":     op(2, gather, sorted),
		"dynamic_iota":       counting,
		"dynamic_slice":      op(1, ints("slice_sizes")),
		"einsum":             einsum,
		"fft":                op(1, keep("fft_type"), ints("fft_length")),
		"gather":             op(2, gather, ints("slice_sizes"), sorted),
		"get_dimension_size": dimension,
		"get_tuple_element":  op(1, keep("index")),
		"infeed":             op(1, keep("infeed_config").unless(isEmpty), keep("layout").unless(isEmpty)),
		"iota":               counting,
		"map":                dimensions,
		"outfeed":            op(1, keep("outfeed_config").unless(isEmpty)),
		"pad":                op(1, ints("edge_padding_low"), ints("edge_padding_high"), ints("interior_padding")),
		"recv":               transfer,
		"reduce":             dimensions,
		"reduce_precision":   op(1, keep("exponent_bits"), keep("mantissa_bits")),
		"reduce_scatter":     op(1, keep("scatter_dimension"), groups, channel, globalIDs),
		"reduce_window": op(1, ints("window_dimensions"), strides, ints("base_dilations").unless(allAre(1)),
			ints("window_dilations").unless(allAre(1)), padding),
		"reverse":           dimensions,
		"rng":               op(1, keep("rng_distribution")),
		"rng_bit_generator": op(1, keep("rng_algorithm")),
		"scatter": op(2, sorted, keep("unique_indices").unless(isZero),
			gathered("scatter_dimension_numbers", "scatter", "update_window_dims", "inserted_window_dims", "input_batching_dims",
				"scatter_indices_batching_dims", "scatter_dims_to_operand_dims", "index_vector_dim").
				since(2, "input_batching_dims", "scatter_indices_batching_dims")),
		"select_and_scatter": op(1, ints("window_dimensions"), strides, padding),
		"send":               transfer,
		"set_dimension_size": dimension,
		"slice":              op(1, ints("start_indices"), ints("limit_indices"), ints("strides")),
		"sort":               op(1, keep("dimension").unless(is(-1)), keep("is_stable").unless(isZero)),
		"torch_index_select": op(1, keep("dim"), keep("batch_dims")),
		"transpose":          op(1, ints("permutation")),
		"triangular_solve":   op(1, keep("left_side"), keep("lower"), keep("unit_diagonal"), keep("transpose_a")),
		"unary_einsum":       einsum,
	}
}
