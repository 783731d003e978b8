package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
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

// resolveGames takes "game" for a tag where another column numbers the matches.
func (a *assignment) resolveGames(t table, o Options) {
	if len(a.columns[matchField]) < 2 || a.mapped.has(matchField) {
		return
	}
	rest := slices.DeleteFunc(slices.Clone(a.columns[matchField]), func(column int) bool {
		return t.headed(usualTags[0])(column) && (t.mostly(column, isText) || askedTag(o.Tags, t.header.cell(column)) != "")
	})
	if len(rest) > 0 {
		a.columns[matchField] = rest
	}
}

// offerTags reads as tags the usual columns that the layout leaves over. One that the board asks for may tell matches apart too.
func (l layout) offerTags(t table, o Options) {
	for _, column := range t.named() {
		header := t.header.cell(column)
		if slices.ContainsFunc(o.Map, func(m Mapping) bool { return m.find(t) == column && fold(m.Field) != fieldNames[matchField] }) {
			continue
		}
		spare := !l.columns.holds(column)
		asked := askedTag(o.Tags, header) != "" && (spare || column == l.columns.of(matchField) && t.mostly(column, isText))
		usual := spare && t.isUsualTag(column)
		if asked || usual && !l.uses(ratingField) && t.holdsTagValues(column) {
			l.columns[tagField] = append(l.columns[tagField], column)
		}
	}
}

func (t table) isUsualTag(column int) bool {
	return slices.ContainsFunc(usualTags[:], func(words *regexp.Regexp) bool { return t.headed(words)(column) })
}

// holdsTagValues looks at every cell, since a column that nobody asked for must not make a row bad.
func (t table) holdsTagValues(column int) bool {
	if !t.mostly(column, isText) {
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

// tagNames names each column of tags.
func tagNames(t table, c *columns, o Options) map[int]string {
	names := map[int]string{}
	for _, column := range c[tagField] {
		header := strings.TrimPrefix(t.label(column), TagPrefix)
		names[column] = cmp.Or(askedTag(o.Tags, header), header)
	}
	for _, column := range c[seatTagField] {
		header := strings.TrimPrefix(t.label(column), SeatTagPrefix)
		names[column] = cmp.Or(askedTag(o.SeatTags, header), header)
	}
	return names
}

// tags reads the tags of a result or of a seat. Lines that have the same share one map.
func (r *reader) tags(f field) map[string]string {
	if !r.columns.has(f) {
		return nil
	}
	key := []byte{byte(f)}
	for _, column := range r.columns[f] {
		key = strconv.AppendQuote(key, r.record.cell(column))
	}
	tags, met := r.tagSets[string(key)]
	if met {
		return tags
	}
	for _, column := range r.columns[f] {
		if cell := r.record.cell(column); !isAbsent(cell) {
			if tags == nil {
				tags = map[string]string{}
			}
			tags[r.tagNames[column]] = cleanName(cell)
		}
	}
	r.tagSets[string(key)] = tags
	return tags
}
