package bytecode

// This file reads the outline of a file: its header, its sections, and the tables of names.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/internal/filetext"
	"github.com/opgen/opgen/ir/text"
)

// reader is the state of one Read.
type reader struct {
	ctx     *ir.Context
	options Options
	// file is where errors are, and size is its length.
	file     ir.Location
	size     int
	version  uint64
	producer string
	spent    int64

	strings    []string
	dialects   []*Encoding
	versions   map[string][]uint64
	kinds      []storedKind
	resources  []*ir.Resource
	properties []storedProperties
	entityReader
	opReader
}

// Read reads and verifies bytecode, and returns it as a builtin.module: the only op
// of the file if that is one, or else a new one around its ops. name is for
// messages. Large constants and resources share the memory of data.
func Read(ctx *ir.Context, name, data string, options Options) (*ir.Operation, error) {
	r := &reader{ctx: ctx, options: options, file: ir.FileLoc(ctx, name, 0, 0), size: len(data)}
	module, err := r.read(data)
	if err == nil && !options.SkipVerify {
		err = ir.Verify(module)
	}
	if err != nil {
		return nil, err
	}
	return module, nil
}

func (r *reader) read(data string) (module *ir.Operation, err error) {
	defer catch(&err)
	d := &Decoder{r: r, data: data, what: "the header"}
	r.readHeader(d)
	sections := r.readSections(d)
	r.readStrings(sections[stringSection])
	r.readDialects(sections[dialectSection])
	byKey := r.readResources(sections[resourceSizeSection], sections[resourceSection])
	r.readFragment = text.FragmentReader(r.ctx, byKey, r.producer == producer, filetext.Key{})
	r.indexEntities(sections[entitySizeSection], sections[entitySection])
	r.indexProperties(sections[propertySection])
	module = r.readModule(sections[irSection])
	return module, r.upgrade(module)
}

func (r *reader) readHeader(d *Decoder) {
	if !strings.HasPrefix(magic, d.data[:min(len(d.data), len(magic))]) {
		d.Fail("the file does not start with the magic number of MLIR bytecode")
	}
	d.bytes(uint64(len(magic)))
	r.version = d.Uint()
	versionAt := d.item
	r.producer = d.terminated()
	if r.version > newestVersion {
		d.item = versionAt
		d.Fail("the file has version %d of the format, from %.80q, and the newest that can be read is %d; have it written with --emit-bytecode-version=%[3]d",
			r.version, r.producer, newestVersion)
	}
}

// readSections returns nil for each section that is absent.
func (r *reader) readSections(d *Decoder) (sections [numSections]*Decoder) {
	for d.left() > 0 {
		d.what = "the list of sections"
		id, section := d.section()
		if sections[id] != nil {
			d.Fail("the file has this section twice")
		}
		sections[id] = &section
	}
	d.item, d.what = d.pos, "the list of sections"
	hasResources := sections[resourceSection] != nil || sections[resourceSizeSection] != nil
	needed := [numSections]bool{true, true, true, true, true, hasResources, hasResources, false, r.version >= properties}
	for id, section := range sections {
		if section == nil && needed[id] {
			d.Fail("the file is cut short or damaged: it ends without %s", sectionNames[id])
		}
	}
	return sections
}

func (d *Decoder) section() (sectionID, Decoder) {
	first := d.byte()
	id := sectionID(first &^ isAligned)
	if id >= numSections {
		d.Fail("there is no kind of section %d", id)
	}
	outer := d.what
	d.what = sectionNames[id]
	size := d.Uint()
	if first&isAligned != 0 {
		d.skipPadding(d.alignment())
	}
	section := d.part(size, d.what)
	d.what = outer
	return id, section
}

// nestedSection reads a section inside another.
func (d *Decoder) nestedSection(wanted sectionID) Decoder {
	id, section := d.section()
	if id != wanted {
		d.Fail("expected a section with %s, found %s", sectionNames[wanted], sectionNames[id])
	}
	return section
}

// readStrings takes the strings from the end of the section, as their lengths come in reverse.
func (r *reader) readStrings(d *Decoder) {
	r.strings = make([]string, d.Count())
	for i := range slices.Backward(r.strings) {
		size := d.Uint()
		if size == 0 || size > uint64(d.left()) {
			d.Fail("a string claims %d bytes with its terminator, and %d are left", size, d.left())
		}
		start := len(d.data) - int(size)
		r.strings[i], d.data = d.data[start:len(d.data)-1], d.data[:start]
	}
	d.expectEnd()
}

func (r *reader) readDialects(d *Decoder) {
	r.versions = map[string][]uint64{}
	known := map[string]bool{}
	r.dialects = ReadList(d, func() *Encoding {
		index, hasVersion := d.flaggedSince(dialectVersions)
		name := d.textAt(index)
		if known[name] {
			d.Fail("the dialect '%s' is listed twice", name)
		}
		known[name] = true
		encoding := r.options.encodingOf(r.ctx, name)
		if hasVersion {
			r.readVersion(d.nestedSection(versionSection), encoding)
		}
		return encoding
	})
	if r.version >= optionalArgumentLocations {
		r.kinds = make([]storedKind, 0, d.Count())
	}
	for d.left() > 0 {
		dialect := d.dialect()
		for range d.Count() {
			r.kinds = append(r.kinds, d.opName(dialect))
		}
	}
}

// flaggedSince reads a varint that has had a flag since the given version of the format.
func (d *Decoder) flaggedSince(version uint64) (v uint64, flag bool) {
	if d.r.version < version {
		return d.Uint(), false
	}
	return d.flagged()
}

func (d *Decoder) dialect() *Encoding {
	return d.r.dialects[d.within(d.Uint(), len(d.r.dialects), "dialect")]
}

func (d *Decoder) opName(dialect *Encoding) storedKind {
	index, wasRegistered := d.flaggedSince(properties)
	name := dialect.Dialect
	d.spend(len(name))
	mnemonic := d.textAt(index)
	if mnemonic != "" {
		name += "." + mnemonic
	}
	if name == "" || strings.Contains(name, "\x00") {
		d.Fail("an op's name cannot be empty or hold a zero byte")
	}
	return storedKind{name: name, dialect: dialect, wasRegistered: wasRegistered}
}

func (r *reader) readVersion(d Decoder, encoding *Encoding) {
	if d.left() == 0 {
		return
	}
	if encoding.Version == nil {
		d.Fail("the file gives the dialect '%s' a version, but no bytecode.Encoding here gives it one", encoding.Dialect)
	}
	var version []uint64
	for d.left() > 0 {
		version = append(version, d.Uint())
	}
	if slices.Compare(version, encoding.Version) > 0 {
		d.Fail("the file has version %v of the dialect '%s', and the newest that can be read is %v", version, encoding.Dialect, encoding.Version)
	}
	r.versions[encoding.Dialect] = version
}

func (r *reader) upgrade(module *ir.Operation) error {
	for _, encoding := range r.dialects {
		from := r.versions[encoding.Dialect]
		if encoding.Upgrade == nil || slices.Equal(from, encoding.Version) {
			continue
		}
		if err := encoding.Upgrade(module, from); err != nil {
			return err
		}
	}
	return nil
}
