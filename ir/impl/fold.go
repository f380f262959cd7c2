package impl

type folder struct{}

func (k *opKind) newFolder() *folder { return nil }

func (k *opKind) defineFolding() {}
