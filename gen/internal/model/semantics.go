package model

func (o *opResolver) resolveSemantics() {}

func (r *resolver) resolveRules() {}
