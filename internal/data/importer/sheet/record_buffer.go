package sheet

import (
	"encoding/binary"
	"strings"
)

// A recordBuffer keeps the records of a format that is slow to parse, since a grid is
// gone through several times. It is one string, as small as the same table in CSV.
type recordBuffer struct {
	cells   strings.Builder
	sizes   []byte // for each record its line, its width and each cell's length, as varints
	records int
}

func (b *recordBuffer) add(line int, cells []string) error {
	b.sizes = binary.AppendUvarint(binary.AppendUvarint(b.sizes, uint64(line)), uint64(len(cells)))
	for _, cell := range cells {
		cell = trim(cell)
		b.cells.WriteString(cell)
		b.sizes = binary.AppendUvarint(b.sizes, uint64(len(cell)))
	}
	if b.cells.Len()+len(b.sizes) > MaxBytes {
		return tooLarge()
	}
	if b.records++; b.records > MaxSeats {
		return tooManyResults()
	}
	return nil
}

func (b *recordBuffer) all(yield func(record) bool) {
	cells, sizes := b.cells.String(), b.sizes
	next := func() int {
		number, length := binary.Uvarint(sizes)
		sizes = sizes[length:]
		return int(number)
	}
	var r record
	for len(sizes) > 0 {
		r = record{line: next(), cells: r.cells[:0]}
		for range next() {
			size := next()
			r.cells, cells = append(r.cells, cells[:size]), cells[size:]
		}
		if !yield(r) {
			return
		}
	}
}

// withHeader plays the tape below a header that is on no line of the file.
func (b *recordBuffer) withHeader(header []string) func(yield func(record) bool) {
	return func(yield func(record) bool) {
		if header == nil || yield(record{cells: header}) {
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
