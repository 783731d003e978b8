package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/text"
)

// maxUsualValue is the longest value that a tag takes. A column with longer ones holds something else.
const maxUsualValue = 100

// askedTag gives the name under which the board asks for the tag that a header names, in any language.
func askedTag(asked []string, header string) string {
	key := notation.Fold(header)
	if i := slices.IndexFunc(asked, func(name string) bool { return key != "" && notation.Fold(name) == key }); i >= 0 {
		return asked[i]
	}
	for _, words := range field.UsualTags {
		if i := slices.IndexFunc(asked, words.Match); i >= 0 && words.Match(key) {
			return asked[i]
		}
	}
	return ""
}

// tagFieldOf is field.Ignored for a header that is not known to be a tag's. One that has another meaning keeps that for now.
func (o Options) tagFieldOf(c *column) field.Field {
	switch {
	case strings.HasPrefix(c.header, field.TagPrefix):
		return field.Tag
	case strings.HasPrefix(c.header, field.SeatTagPrefix):
		return field.SeatTag
	case len(o.Tags)+len(o.SeatTags) == 0 || c.meaning != field.Ignored:
		return field.Ignored
	case askedTag(o.Tags, c.header) != "":
		return field.Tag
	case askedTag(o.SeatTags, c.header) != "":
		return field.SeatTag
	default:
		return field.Ignored
	}
}

// findTags reads as tags the usual columns that the layout leaves over. One that the board asks for may tell matches apart too.
func (s *survey) findTags(r *reading) {
	for _, c := range s.allColumns {
		spare := !c.isSplit && !r.holds(c) && !s.mapped.holds(c)
		asked := askedTag(s.options.Tags, c.header) != "" && (spare || c == r.of(field.Match) && c.mostly(notation.IsText))
		if asked || spare && isUsualTag(c) && s.holdsTagValues(c) {
			r.columns[field.Tag] = append(r.columns[field.Tag], c)
		}
	}
}

func isUsualTag(c *column) bool { return slices.ContainsFunc(field.UsualTags[:], c.isHeaded) }

// holdsTagValues looks at every cell, since a column that nobody asked for must not make a row bad.
func (t table) holdsTagValues(c *column) bool {
	if c.isFilled() && !c.mostly(notation.IsText) {
		return false
	}
	for r := range t.data() {
		if cell := c.in(r); !notation.IsAbsent(cell) {
			if _, err := text.Line("", cell, maxUsualValue); err != nil {
				return false
			}
		}
	}
	return true
}

// tagNames names each of a field's columns.
func (r *reader) tagNames(f field.Field, prefix string, asked []string) (names []string) {
	for _, c := range r.columns[f] {
		header := strings.TrimPrefix(c.label(), prefix)
		names = append(names, cmp.Or(askedTag(asked, header), header))
	}
	return names
}

// tags reads those of a result or of a seat.
func (r *reader) tags(f field.Field) (tags map[string]string) {
	names := r.sheet.Tags
	if f == field.SeatTag {
		names = r.sheet.SeatTags
	}
	for i, c := range r.columns[f] {
		if cell := c.in(r.record); !notation.IsAbsent(cell) {
			if tags == nil {
				tags = map[string]string{}
			}
			tags[names[i]] = r.name(cell)
		}
	}
	return tags
}
