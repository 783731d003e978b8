package grid

import (
	"encoding/binary"
	"slices"
	"strings"
)

// chunkBytes is the size at which a recordBuffer starts a new chunk, so that growing never copies all that it holds.
const chunkBytes = 256 << 10

// A recordBuffer keeps the records of a format that is slow to parse, since a grid is
// gone through several times. It is about as small as the same table in CSV.
type recordBuffer struct {
	full []chunk
	// cells and sizes are the chunk that is being filled.
	cells, sizes   []byte
	records, bytes int
}

type chunk struct {
	cells string
	sizes []byte // for each record its line, its width and each cell's length, as varints
}

func (b *recordBuffer) add(line int, cells []string) error {
	b.sizes = binary.AppendUvarint(binary.AppendUvarint(b.sizes, uint64(line)), uint64(len(cells)))
	for _, cell := range cells {
		cell = trim(cell)
		b.cells = append(b.cells, cell...)
		b.sizes = binary.AppendUvarint(b.sizes, uint64(len(cell)))
	}
	if len(b.cells)+len(b.sizes) >= chunkBytes {
		b.endChunk()
	}
	if b.bytes+len(b.cells)+len(b.sizes) > MaxBytes {
		return errTooLarge
	}
	if b.records++; b.records > MaxSeats {
		return ErrTooManyResults
	}
	return nil
}

func (b *recordBuffer) endChunk() {
	if len(b.sizes) > 0 {
		b.full = append(b.full, chunk{string(b.cells), slices.Clone(b.sizes)})
		b.bytes += len(b.cells) + len(b.sizes)
		b.cells, b.sizes = b.cells[:0], b.sizes[:0]
	}
}

func (b *recordBuffer) all(yield func(Record) bool) {
	b.endChunk()
	var r Record
	for _, c := range b.full {
		for len(c.sizes) > 0 {
			r = Record{Line: c.nextSize(), Cells: r.Cells[:0]}
			for range c.nextSize() {
				size := c.nextSize()
				r.Cells, c.cells = append(r.Cells, c.cells[:size]), c.cells[size:]
			}
			if !yield(r) {
				return
			}
		}
	}
}

func (c *chunk) nextSize() int {
	number, length := binary.Uvarint(c.sizes)
	c.sizes = c.sizes[length:]
	return int(number)
}

// withHeader yields the records below a header that is on no line of the file.
func (b *recordBuffer) withHeader(header []string) func(yield func(Record) bool) {
	return func(yield func(Record) bool) {
		if header == nil || yield(Record{Cells: header}) {
			b.all(yield)
		}
	}
}

// A lineCounter gives the lines of offsets that never go back.
type lineCounter struct {
	content        string
	offset, breaks int
}

func (c *lineCounter) at(offset int) int {
	if offset > c.offset {
		c.breaks, c.offset = c.breaks+strings.Count(c.content[c.offset:offset], "\n"), offset
	}
	return c.breaks + 1
}
