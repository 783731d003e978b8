package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/text"
)

// The headers of columns that are tags whatever they are called start with these, as an export's do.
const (
	TagPrefix     = "tag:"
	SeatTagPrefix = "seat_tag:"
)

// usualTags match the headers that are read as tags unasked: game, map and event.
var usualTags = [...]*regexp.Regexp{
	whole(`(?:board)?game|jogo|juego|spiel`), whole(`map|mapa|karte`), whole(`event|evento|veranstaltung`),
}

// maxUsualValue is the longest value that a tag takes. A column with longer ones holds something else.
const maxUsualValue = 100

// askedTag gives the name under which the board asks for the tag that a header names, in any language.
func askedTag(asked []string, header string) string {
	key := fold(header)
	if i := slices.IndexFunc(asked, func(name string) bool { return key != "" && fold(name) == key }); i >= 0 {
		return asked[i]
	}
	for _, words := range usualTags {
		if i := slices.IndexFunc(asked, func(name string) bool { return words.MatchString(fold(name)) }); i >= 0 && words.MatchString(key) {
			return asked[i]
		}
	}
	return ""
}

// tagFieldOf is ignored for a header that is not known to be a tag's. One that has another meaning keeps that for now.
func (o Options) tagFieldOf(header string) field {
	switch {
	case strings.HasPrefix(header, TagPrefix):
		return tagField
	case strings.HasPrefix(header, SeatTagPrefix):
		return seatTagField
	case len(o.Tags)+len(o.SeatTags) == 0 || classify(header) != ignored:
		return ignored
	case askedTag(o.Tags, header) != "":
		return tagField
	case askedTag(o.SeatTags, header) != "":
		return seatTagField
	default:
		return ignored
	}
}

// findTags reads as tags the usual columns that the layout leaves over. One that the board asks for may tell matches apart too.
func (s *survey) findTags(r *reading) {
	for column, header := range s.header.cells {
		spare := !s.isSplit(column) && !r.holds(column) && !s.mapped.holds(column)
		asked := askedTag(s.options.Tags, header) != "" && (spare || column == r.of(matchField) && s.mostly(column, isText))
		if asked || spare && s.isUsualTag(column) && s.holdsTagValues(column) {
			r.columns[tagField] = append(r.columns[tagField], column)
		}
	}
}

func (t table) isUsualTag(column int) bool {
	return slices.ContainsFunc(usualTags[:], func(words *regexp.Regexp) bool { return t.headed(words)(column) })
}

// holdsTagValues looks at every cell, since a column that nobody asked for must not make a row bad.
func (t table) holdsTagValues(column int) bool {
	if t.isFilled(column) && !t.mostly(column, isText) {
		return false
	}
	for r := range t.data() {
		if cell := r.cell(column); !isAbsent(cell) {
			if _, err := text.Line("", cell, maxUsualValue); err != nil {
				return false
			}
		}
	}
	return true
}

// tagNames names each of a field's columns.
func (r *reader) tagNames(f field, prefix string, asked []string) (names []string) {
	for _, column := range r.columns[f] {
		header := strings.TrimPrefix(r.label(column), prefix)
		names = append(names, cmp.Or(askedTag(asked, header), header))
	}
	return names
}

// tags reads those of a result or of a seat.
func (r *reader) tags(f field) (tags map[string]string) {
	names := r.sheet.Tags
	if f == seatTagField {
		names = r.sheet.SeatTags
	}
	for i, column := range r.columns[f] {
		if cell := r.record.cell(column); !isAbsent(cell) {
			if tags == nil {
				tags = map[string]string{}
			}
			tags[names[i]] = r.name(cell)
		}
	}
	return tags
}
