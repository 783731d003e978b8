package api

import (
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// parameters are the names in a route's query, each with whether it may be repeated.
type parameters map[string]bool

// parametersOf reads them from the tagged fields of a route's input.
func parametersOf(in reflect.Type) parameters {
	known := parameters{}
	for _, field := range reflect.VisibleFields(in) {
		if name, _, _ := strings.Cut(field.Tag.Get("query"), ","); name != "" {
			known[name] = field.Type.Kind() == reflect.Slice
		}
	}
	return known
}

// check refuses what huma would ignore: a caller who misspells a filter must not get an answer that looks right.
func (known parameters) check(rawQuery string) error {
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return apperr.Malformed("query_malformed")
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		switch repeats, found := known[name]; {
		case !found && len(known) == 0:
			return refuseField(apperr.Invalid("parameter_unknown").Nest("Known", i18n.M("api.no_parameters")), text.Quote(name))
		case !found:
			names := strings.Join(slices.Sorted(maps.Keys(known)), ", ")
			return refuseField(apperr.Invalid("parameter_unknown").With("Known", names), text.Quote(name))
		case len(query[name]) > 1 && !repeats:
			return refuseField(apperr.Invalid("parameter_repeated"), name)
		}
	}
	return nil
}
