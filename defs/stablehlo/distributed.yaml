# The ops by which a process talks to others and to its host. They are checked, but one process cannot run them.
dialect: stablehlo

constraints:
  Pairs: {is: I64Elements & Typed(Rank(2)), summary: a matrix of i64}
  ReplicaGroups: {is: Pairs | ReplicaGroupMeshAxesAttr, summary: "a matrix of i64, or the axes of a mesh"}
  Received: {is: Tensor & StaticShape | TokenType, summary: a tensor of a static shape or a token}

functions:
  all_ids: {params: [t], is: "points(shape(t)).map(p, int(at(t, p)))"}
  exchanged:
    params: [sizes, split, joined, n]
    is: select(split == joined, sizes, replace(replace(sizes, split, sizes[split] / n), joined, sizes[joined] * n))
  is_pairing:
    params: [t]
    is: shape(t)[1] == 2 && all_ids(t).all(n, n >= 0) && distinct(pairs(t).map(pair, pair[0])) && distinct(pairs(t).map(pair, pair[1]))

families:
  Collective:
    attributes: [replica_groups: ReplicaGroups, channel_handle: Optional(ChannelHandleAttr)]
    hooks: [verify_symbols]
    let:
      - is_listed: "!is(replica_groups, ReplicaGroupMeshAxesAttr)"
      - ids: select(is_listed, all_ids(replica_groups), list())
  # Its groups hold every process. If its op says that they `may_differ` in size, -1 fills up the shorter ones.
  Partitioned:
    family: Collective
    let:
      - members: select(may_differ, ids.filter(n, n != -1), ids)
    requires:
      - check: sorted(members) == range(len(members))
        message: needs replica_groups to hold each number from 0 up exactly once
  Global:
    family: Partitioned
    attributes: [use_global_device_ids: UnitAttr]
    requires:
      - check: "!use_global_device_ids || present(channel_handle) && channel_handle.handle > 0"
        message: needs a positive channel handle to use global device ids
      - check: "!use_global_device_ids || !is_listed || len(ids) > 0"
        message: needs some replica_groups to use global device ids
  # Its op names the tensors whose elements are `combined`.
  Combining:
    regions: [computation: SizedRegion(1)]
    traits: [ImplicitTerminator(return)]
    let:
      - total: yields(computation)[0]
    requires:
      - check: len(yields(computation)) == 1 && is(total, ScalarTensor)
        message: needs its region to return one tensor of rank 0
      - check: len(arguments(computation)) == 2 && compatible(total, arguments(computation)[0]) && nearly_compatible(total, arguments(computation)[1])
        message: needs its region to take two of what it returns
      - check: combined.all(t, promotable(t, total))
        message: needs its region to take the operands' element type, or a wider one of that kind
  Rooted:
    operands: [inputs: Variadic(Tensor)]
    attributes: [has_dynamic_root: UnitAttr]
    let:
      - data: inputs[:len(inputs) - select(has_dynamic_root, 1, 0)]
    requires:
      - check: len(inputs) > select(has_dynamic_root, 1, 0)
        message: needs an operand that holds data
      - check: "!has_dynamic_root || fits(inputs[len(data)], Tensor(list(len(data)), I32))"
        message: needs its last operand to hold an i32 for each of the others
  # Its op says which `host_channel` type it needs. That between devices is 1.
  Channelled:
    attributes:
      - channel_handle: ChannelHandleAttr
      - is_host_transfer: {type: Optional(BoolAttr), default: false}
      - source_target_pairs: Optional(I64Elements)
    requires:
      - channel_handle.type == select(is_host_transfer, host_channel, 1)
  Receiving:
    operands: [token: TokenType]
    results: [results: Variadic(Received)]
    requires:
      - check: len(results) > 0 && range(len(results)).all(k, is(results[k], TokenType) == (k == len(results) - 1))
        message: needs its results to be tensors, and then one token
  Sending:
    operands: [inputs: Variadic(Tensor), token: TokenType]
    results: [result: TokenType]
  Identifying:
    results:
      - result: Tensor & Fits(scalar(UI32))
    traits: [Pure]
    format: "attr-dict `:` type($result)"

ops:
  replica_id:
    summary: The number of this process's replica.
    family: Identifying
    examples: ["%id = stablehlo.replica_id : tensor<ui32>"]

  partition_id:
    summary: The number of this process's partition.
    family: Identifying
    examples: ["%id = stablehlo.partition_id : tensor<ui32>"]

  all_gather:
    summary: Gives each process the tensors of all in its group, joined along one dimension.
    family: Global
    operands: [inputs: Variadic(Tensor)]
    attributes: [all_gather_dim: I64Attr & Min(0)]
    results: [results: Variadic(Tensor)]
    let:
      - may_differ: "false"
    requires:
      - inputs.all(t, all_gather_dim < rank(t) && shape(t)[all_gather_dim] != 0)
      - check: all_compatible(results, inputs.map(t, Tensor(replace(shape(t), all_gather_dim, unknown), element(t))))
        message: needs results that differ from the operands only in all_gather_dim
      - range(len(inputs)).all(k, shape(results[k])[all_gather_dim] % shape(inputs[k])[all_gather_dim] == 0)
    examples:
      - '%r = "stablehlo.all_gather"(%a) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<4xf32>'
      - >-
        %r = "stablehlo.all_gather"(%a) <{all_gather_dim = 0 : i64, replica_groups = #stablehlo.replica_group_mesh_axes<
        mesh = #stablehlo.mesh<axes = [<name = "x", size = 2>]>, axes = ["x"]>}> : (tensor<2xf32>) -> tensor<4xf32>
    invalid_examples:
      - text: '%r = "stablehlo.all_gather"(%a) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 2]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<4xf32>'
        error: each number from 0 up exactly once
      - text: >-
          %r = "stablehlo.all_gather"(%a) <{all_gather_dim = 0 : i64,
          replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @grid, axes = ["x"]>}> : (tensor<2xf32>) -> tensor<4xf32>
        error: names the mesh @grid

  all_reduce:
    summary: Gives each process the elements of all in its group, combined by a region.
    family: [Global, Combining]
    operands: [inputs: Variadic(Tensor)]
    results:
      - results: Variadic(Tensor & Fits(inputs.map(t, WithElement(t, kept_element(total)))))
    let:
      - may_differ: "true"
      - combined: inputs
    examples:
      - |
        %r = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
        ^bb0(%x: tensor<f32>, %y: tensor<f32>):
          %z = stablehlo.add %x, %y : tensor<f32>
          stablehlo.return %z : tensor<f32>
        }) : (tensor<2xf32>) -> tensor<2xf32>

  reduce_scatter:
    summary: An all_reduce of which each process keeps one part along a dimension.
    family: [Global, Combining]
    operands: [operand: Tensor]
    attributes: [scatter_dimension: I64Attr & Min(0)]
    results: [result: Tensor]
    let:
      - may_differ: "false"
      - combined: list(operand)
      - whole: shape(operand)[scatter_dimension]
      - share: shape(result)[scatter_dimension]
    requires:
      - scatter_dimension < rank(operand)
      - check: compatible(result, Tensor(replace(shape(operand), scatter_dimension, unknown), element(total)))
        message: needs a result with the region's element type, whose shape differs from the operand's only in scatter_dimension
      - whole != 0 && share != 0 && whole % share == 0
    examples:
      - |
        %r = "stablehlo.reduce_scatter"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 0 : i64}> ({
        ^bb0(%x: tensor<f32>, %y: tensor<f32>):
          %z = stablehlo.add %x, %y : tensor<f32>
          stablehlo.return %z : tensor<f32>
        }) : (tensor<4xf32>) -> tensor<2xf32>

  all_to_all:
    summary: Each process cuts its tensors along one dimension, sends a part to each in its group, and joins what it gets along another.
    family: Partitioned
    operands: [inputs: Variadic(Tensor)]
    attributes: [split_dimension: I64Attr & Min(0), concat_dimension: I64Attr & Min(0), split_count: I64Attr & Min(1)]
    results:
      - results: Variadic(Tensor & Fits(range(len(inputs)).map(k, resized(inputs[k], sizes[k], most[k]))))
    let:
      - sizes: inputs.map(t, exchanged(shape(t), split_dimension, concat_dimension, split_count))
      - most: inputs.map(t, exchanged(bounds(t), split_dimension, concat_dimension, split_count))
      - may_differ: "false"
    requires:
      - inputs.all(t, split_dimension < rank(t) && concat_dimension < rank(t))
      - inputs.all(t, shape(t)[split_dimension] % split_count == 0)
      - "!is_listed || shape(replica_groups)[1] == split_count"
    examples:
      - >-
        %r = "stablehlo.all_to_all"(%a) <{concat_dimension = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>,
        split_count = 2 : i64, split_dimension = 1 : i64}> : (tensor<2x4xf32>) -> tensor<4x2xf32>

  collective_broadcast:
    summary: Gives each process the tensors of the first in its group, or of those that a last operand names.
    family: [Collective, Rooted]
    results:
      - results: Variadic(Tensor & Fits(data.map(t, kept_type(t))))
    requires:
      - distinct(ids) && ids.all(n, n >= 0)
    examples:
      - '%r = "stablehlo.collective_broadcast"(%a) <{replica_groups = dense<[[1, 0]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>'

  collective_reduce:
    summary: An all_reduce whose results only the first process of each group gets, or those that a last operand names.
    family: [Global, Rooted, Combining]
    results:
      - results: Variadic(Tensor & Fits(data.map(t, WithElement(t, kept_element(total)))))
    let:
      - may_differ: "true"
      - combined: data
    examples:
      - |
        %r = "stablehlo.collective_reduce"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
        ^bb0(%x: tensor<f32>, %y: tensor<f32>):
          %z = stablehlo.add %x, %y : tensor<f32>
          stablehlo.return %z : tensor<f32>
        }) : (tensor<2xf32>) -> tensor<2xf32>

  collective_permute:
    summary: Sends the tensor of the first process of each pair to the second. A process that gets none has zeros.
    operands: [operand: Tensor]
    attributes: [source_target_pairs: Pairs, channel_handle: Optional(ChannelHandleAttr)]
    results:
      - result: Tensor & Fits(kept_type(operand))
    requires:
      - check: is_pairing(source_target_pairs)
        message: needs pairs of processes, of which none sends twice or receives twice
    examples:
      - '%r = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>'

  cross-replica-sum:
    summary: An older way to write an all_reduce that adds.
    go_name: CrossReplicaSum
    operands: [operand: Tensor]
    attributes: [replica_groups: I64Elements]
    results:
      - result: Tensor & Fits(kept_type(operand))
    traits: [Pure]
    examples:
      - '%r = "stablehlo.cross-replica-sum"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<2xf32>) -> tensor<2xf32>'

  infeed:
    summary: Reads tensors from the host's queue.
    family: Receiving
    attributes:
      - infeed_config: {type: StringAttr, default: ""}
      - layout: Optional(ArrayAttr & Each(ArrayAttr & Each(IntegerAttr)))
    requires:
      - "!present(layout) || len(layout) == len(results) - 1"
    examples: ['%data, %next = "stablehlo.infeed"(%token) : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)']

  outfeed:
    summary: Writes tensors to the host's queue.
    family: Sending
    attributes:
      - outfeed_config: {type: StringAttr, default: ""}
    examples: ['%next = "stablehlo.outfeed"(%data, %token) : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token']

  send:
    summary: Sends tensors over a channel, to another device or to the host.
    family: [Sending, Channelled]
    let:
      - host_channel: "2"
    examples:
      - >-
        %next = "stablehlo.send"(%data, %token) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}>
        : (tensor<2xf32>, !stablehlo.token) -> !stablehlo.token

  recv:
    summary: Receives tensors over a channel, from another device or from the host.
    family: [Receiving, Channelled]
    let:
      - host_channel: "3"
    examples:
      - >-
        %data, %next = "stablehlo.recv"(%token) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}>
        : (!stablehlo.token) -> (tensor<2xf32>, !stablehlo.token)
