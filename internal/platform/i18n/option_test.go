package i18n

import (
	"regexp"
	"strings"
	"testing"
)

func TestOptionsAreWrittenAsTheirReaderGivesThem(t *testing.T) {
	for _, c := range []struct {
		message         Message
		flag, parameter string
	}{
		{M("error.sheet_dates_ambiguous"), "--date-order dmy", "“date_order=dmy”"},
		{M("error.sheet_places_ambiguous"), "--map 'place=*'", "“map=place=*”"},
		{M("error.sheet_column_unknown"), "--map", "“map”"},
		{M("error.import_type_differs"), "--type", "“type”"},
		{M("sheet.reading.teams.yes"), "--teams no", "“teams=no”"},
		{M("error.sheet_outcome_missing"), "--map result=column", "“map=result=column”"},
		{M("error.sheet_option_invalid").With("Option", "date_order"), "--date-order", "“date_order”"},
		{
			M("sheet.bad_line").Nest("Cause", M("error.sheet_result_contradicted").With("Column", "Ana's --map")),
			`--map 'ignore=Ana'\''s --map'`, "“map=ignore=Ana's --map”",
		},
	} {
		if said := English.Say(c.message); !strings.Contains(said, c.flag) {
			t.Errorf("%q lacks %s", said, c.flag)
		}
		if said := English.SayWith(AsParameter, c.message); !strings.Contains(said, c.parameter) {
			t.Errorf("%q lacks %s", said, c.parameter)
		}
	}
}

func TestAnImportsMessagesNameNoFlagInTheAPI(t *testing.T) {
	ofImports := regexp.MustCompile(`^(error\.)?(sheet|import|bad_rows|mapping)`)
	for _, l := range Languages() {
		for id, m := range messagesOf(t, l) {
			if !ofImports.MatchString(id) {
				continue
			}
			if strings.Contains(m.Other+m.One, "--") {
				t.Errorf("%s: a flag is left in %s", l, id)
			}
			filled := M(id).With("Option", "a").With("Field", "b").With("Column", "c")
			if l.SayWith(AsParameter, filled) == id {
				t.Errorf("%s: %s cannot be said", l, id)
			}
		}
	}
}
