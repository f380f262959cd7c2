package affine

// This file checks that an affine.if has a value for its results on either path.

import "errors"

func verifyIfOp(op IfOp) error {
	if op.Operation().NumResults() > 0 && op.ElseRegion().Entry() == nil {
		return errors.New("has results, so it needs an else region")
	}
	return nil
}
