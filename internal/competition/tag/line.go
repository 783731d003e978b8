package tag

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// ParseLine reads the tags of a result and of its seats from one line, such as "Catan; map: Island; faction: Elves / Dwarves".
// A value without a name is for the next field that has none, and a seat's values are in the order of the seats.
func (fields Fields) ParseLine(line string, seats int) (ofResult map[string]string, ofSeats []map[string]string, err error) {
	ofResult, ofSeats = map[string]string{}, make([]map[string]string, seats)
	for i := range ofSeats {
		ofSeats[i] = map[string]string{}
	}
	open := slices.Clone(fields)
	for part := range strings.SplitSeq(line, ";") {
		if strings.TrimSpace(part) == "" {
			continue
		}
		f, value, err := fields.cut(part, open)
		if err != nil {
			return nil, nil, err
		}
		open = slices.DeleteFunc(open, func(other Field) bool { return other.Name == f.Name })
		if !f.OfSeat {
			ofResult[f.Name] = value
			continue
		}
		values := strings.Split(value, "/")
		if len(values) != seats {
			return nil, nil, apperr.Invalid("seat_tags_miscounted").With("Name", f.Name).Int("Players", seats).Int("Values", len(values))
		}
		for i, value := range values {
			if strings.TrimSpace(value) != "" {
				ofSeats[i][f.Name] = value
			}
		}
	}
	return ofResult, ofSeats, nil
}

// cut tells a name from its value, which may hold a colon too, as "Catan: Seafarers" does.
func (fields Fields) cut(part string, open Fields) (f Field, value string, err error) {
	name, value, hasColon := strings.Cut(part, ":")
	named := slices.IndexFunc(fields, func(f Field) bool { return text.Key(f.Name) == text.Key(name) })
	switch {
	case hasColon && named >= 0:
		return fields[named], value, nil
	case len(open) > 0:
		return open[0], part, nil
	default:
		t, err := Parse("tags", strings.TrimSpace(part))
		return Field{Name: t.Name}, t.Value, err
	}
}

// Next says what is being typed at the end of such a line: what comes before it, its field, and the value so far.
// The field is zero if the board asks for nothing more.
func (fields Fields) Next(line string) (before string, f Field, value string) {
	open, parts := slices.Clone(fields), strings.Split(line, ";")
	for _, part := range parts {
		f, value, _ = fields.cut(part, open)
		open = slices.DeleteFunc(open, func(other Field) bool { return other.Name == f.Name })
	}
	if f.OfSeat {
		value = value[strings.LastIndex(value, "/")+1:]
	}
	value = strings.TrimSpace(value)
	return strings.TrimSuffix(strings.TrimSpace(line), value), f, value
}
