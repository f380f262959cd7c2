package bytecode

// This file holds the numbers that the format assigns.

import "github.com/opgen/opgen/ir/num"

const (
	magic = "ML\xefR"
	// producer is what our files call their writer. In them alone, all text shares one numbering of distinct attributes.
	producer = "opgen"
	padding  = 0xCB
)

// The versions of the format, by what each added.
const (
	dialectVersions = iota + 1
	isolatedSections
	useListOrders
	optionalArgumentLocations
	properties
	bareSegmentSizes

	newestVersion = bareSegmentSizes
)

type sectionID byte

const (
	stringSection sectionID = iota
	dialectSection
	entitySection
	entitySizeSection
	irSection
	resourceSection
	resourceSizeSection
	versionSection
	propertySection
	numSections

	// isAligned is a flag on a section's ID.
	isAligned = 0x80
)

var sectionNames = [numSections]string{
	"the strings", "the dialects", "the types and attributes", "the index of types and attributes", "the ops",
	"the resources", "the index of resources", "a dialect's version", "the properties",
}

// The parts that an op may have.
const (
	hasAttrs = 1 << iota
	hasResults
	hasOperands
	hasSuccessors
	hasRegions
	hasUseOrders
	hasProperties

	allParts = 1<<iota - 1
)

// The builtin attributes.
const (
	arrayCode = iota
	dictCode
	stringCode
	typedStringCode
	flatSymbolCode
	symbolCode
	typeAttrCode
	unitCode
	integerAttrCode
	floatAttrCode
	callSiteCode
	filePointCode
	fusedCode
	fusedWithMetadataCode
	nameLocCode
	unknownLocCode
	denseResourceCode
	denseArrayCode
	denseCode
	denseStringCode
	sparseCode
	distinctCode
	fileRangeCode
)

// The builtin types.
const (
	integerCode = iota
	indexCode
	functionCode
	firstFloatCode
)

const (
	complexCode = firstFloatCode + uint64(len(codedFloats)) + iota
	memRefCode
	memRefWithSpaceCode
	noneCode
	tensorCode
	tensorWithEncodingCode
	tupleCode
	unrankedMemRefCode
	unrankedMemRefWithSpaceCode
	unrankedTensorCode
	vectorCode
	scalableVectorCode
)

// codedFloats have the codes from firstFloatCode on. The other float types are stored as text.
var codedFloats = [...]num.Format{num.BF16, num.F16, num.F32, num.F64, num.F80, num.F128}
