package llvm

// ExposesBlock makes rewriting keep the tagged block, which a blockaddress may name.
func (BlockTagOp) ExposesBlock() {}
