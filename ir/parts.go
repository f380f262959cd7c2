package ir

// PartsOf returns the types and attributes directly inside e, in a new slice.
// A recursive type leads back to itself, through what [SetBody] gave it.
func PartsOf(e Entity) []Entity {
	parts := appendParts(nil, e)
	if p, ok := e.(Parametric); ok {
		parts = appendEntities(parts, BodyOf(p))
	}
	return parts
}

// appendParts appends the parts that make up e's identity.
func appendParts(parts []Entity, e Entity) []Entity {
	switch e := e.(type) {
	case *TypeAttr:
		return append(parts, e.value)
	case *TupleType:
		return appendEntities(parts, e.types...)
	case *FunctionType:
		return appendEntities(appendEntities(parts, e.inputs...), e.results...)
	case *ComplexType:
		return append(parts, e.element)
	case *VectorType:
		return append(parts, e.element)
	case *TensorType:
		return appendEntities(append(parts, e.element), e.encoding)
	case *MemRefType:
		return appendEntities(append(parts, e.element), e.layout, e.space)
	case *ArrayAttr:
		return appendEntities(parts, e.elements...)
	case *DictAttr:
		for _, entry := range e.entries {
			parts = append(parts, entry.Value)
		}
	case *DistinctAttr:
		return append(parts, e.referenced)
	case Parametric:
		return appendEntities(parts, ParamsOf(e)...)
	case Attribute:
		return appendEntities(parts, TypeOf(e))
	}
	return parts
}

// appendEntities leaves out those that are nil.
func appendEntities[E Entity](list []Entity, entities ...E) []Entity {
	for _, e := range entities {
		if Entity(e) != nil {
			list = append(list, e)
		}
	}
	return list
}
