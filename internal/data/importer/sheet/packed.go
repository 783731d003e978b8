package sheet

import (
	"encoding/binary"
	"iter"
	"strings"
	"time"

	"github.com/placar/placar/internal/rules/score"
)

// Rows are a file's results. A file may have millions, so they are kept packed, in about 30 bytes each.
type Rows struct {
	list []packedRow
	// data has the rows as groups of numbers, in which a text is its place in texts.
	data    []byte
	texts   []string
	placeOf map[string]int64
	zone    *time.Location
}

func newRows(zone *time.Location, expected int) Rows {
	return Rows{list: make([]packedRow, 0, expected), texts: []string{""}, placeOf: map[string]int64{"": 0}, zone: zone}
}

type packedRow struct {
	at     int64 // in microseconds
	line   int32
	offset uint32
}

// Len counts the rows.
func (r *Rows) Len() int { return len(r.list) }

// Line is that of a row, which it does not unpack.
func (r *Rows) Line(i int) int { return int(r.list[i].line) }

// PlayedAt is that of a row, which it does not unpack.
func (r *Rows) PlayedAt(i int) time.Time { return time.UnixMicro(r.list[i].at).In(r.zone) }

// All yields each row with its index.
func (r *Rows) All() iter.Seq2[int, Row] {
	return func(yield func(int, Row) bool) {
		for i := range r.Len() {
			if !yield(i, r.At(i)) {
				return
			}
		}
	}
}

// At unpacks a row.
func (r *Rows) At(i int) Row {
	u := unpacker{Rows: r, rest: r.data[r.list[i].offset:]}
	row := Row{Line: r.Line(i), PlayedAt: r.PlayedAt(i), order: u.startRow()}
	row.Seats, row.Neutral, row.Note, row.Ending = make([]Seat, u.next()), u.next() != 0, u.text(), Ending{u.text(), u.text()}
	row.Tags = u.tags()
	for n := range row.Seats {
		u.startGroup()
		s := Seat{Name: u.text(), Team: u.text(), Place: int(u.next())}
		if hasScore, points := u.next() != 0, u.next(); hasScore {
			s.Score = new(score.Score(points))
		}
		s.Monopolies, s.Eliminated, s.Forfeited, s.Tags = int(u.next()), u.next() != 0, u.next() != 0, u.tags()
		row.Seats[n] = s
	}
	return row
}

func (r *Rows) orderOf(p packedRow) order { return (&unpacker{rest: r.data[p.offset:]}).startRow() }

func (r *Rows) add(row Row) { r.list = append(r.list, r.pack(row)) }

func (r *Rows) pack(row Row) packedRow {
	packed := packedRow{row.PlayedAt.UnixMicro(), int32(row.Line), uint32(len(r.data))}
	r.putGroup(row.Tags, int64(row.order[0]), int64(row.order[1]), int64(row.order[2]),
		int64(len(row.Seats)), oneIf(row.Neutral), r.place(row.Note), r.place(row.Ending.Sets), r.place(row.Ending.ShootOut))
	for _, s := range row.Seats {
		var points score.Score
		if s.Score != nil {
			points = *s.Score
		}
		r.putGroup(s.Tags, r.place(s.Name), r.place(s.Team), int64(s.Place), oneIf(s.Score != nil), int64(points),
			int64(s.Monopolies), oneIf(s.Eliminated), oneIf(s.Forfeited))
	}
	return packed
}

// putGroup writes a bit for each number and for the count of tags, then those that are not zero, and then the tags.
func (r *Rows) putGroup(tags map[string]string, numbers ...int64) {
	numbers = append(numbers, int64(len(tags)))
	var present uint64
	for i, number := range numbers {
		present |= uint64(oneIf(number != 0)) << i
	}
	r.data = binary.AppendUvarint(r.data, present)
	for _, number := range numbers {
		if number != 0 {
			r.data = binary.AppendVarint(r.data, number)
		}
	}
	for name, value := range tags {
		r.putGroup(nil, r.place(name), r.place(value))
	}
}

// place copies a new text, which would otherwise keep the whole file in memory.
func (r *Rows) place(text string) int64 {
	place, met := r.placeOf[text]
	if !met {
		place, r.texts = int64(len(r.texts)), append(r.texts, strings.Clone(text))
		r.placeOf[r.texts[place]] = place
	}
	return place
}

func oneIf(yes bool) int64 {
	if yes {
		return 1
	}
	return 0
}

// An unpacker reads numbers in the order in which they were put.
type unpacker struct {
	*Rows
	rest    []byte
	present uint64
}

func (u *unpacker) startGroup() {
	present, size := binary.Uvarint(u.rest)
	u.present, u.rest = present, u.rest[size:]
}

func (u *unpacker) startRow() order {
	u.startGroup()
	return order{int(u.next()), int(u.next()), int(u.next())}
}

func (u *unpacker) next() (number int64) {
	size := 0
	if u.present&1 != 0 {
		number, size = binary.Varint(u.rest)
	}
	u.present, u.rest = u.present>>1, u.rest[size:]
	return number
}

func (u *unpacker) text() string { return u.texts[u.next()] }

func (u *unpacker) tags() (tags map[string]string) {
	for range u.next() {
		if u.startGroup(); tags == nil {
			tags = map[string]string{}
		}
		name := u.text()
		tags[name] = u.text()
	}
	return tags
}
