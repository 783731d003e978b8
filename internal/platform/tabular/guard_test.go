package tabular_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/placar/placar/internal/platform/tabular"
)

func checkStaysText(t interface{ Fatalf(string, ...any) }, name string) {
	var file strings.Builder
	w := tabular.NewWriter(&file, tabular.CSV, "", []tabular.Column{{Name: "n"}, {Name: "name"}})
	w.Row("1", name)
	if err := w.Close(); err != nil {
		t.Fatalf("%v", err)
	}
	splits := func(r rune) bool { return strings.ContainsRune(";\t\r\n", r) }
	for _, cell := range strings.FieldsFunc(file.String(), splits) {
		if cell = strings.TrimLeft(cell, `" `); cell != "" && strings.ContainsAny(cell[:1], "=+-@") {
			t.Fatalf("split on semicolons, %q has the formula %q", file.String(), cell)
		}
	}
	rows, err := csv.NewReader(strings.NewReader(file.String())).ReadAll()
	if err != nil || strings.IndexAny(rows[1][1], "=+-@") == 0 || tabular.Unguard(rows[1][1]) != name {
		t.Fatalf("split on commas, %q reads back as %q: %v", name, rows, err)
	}
}

func TestTextStaysTextUnderEitherSeparator(t *testing.T) {
	checkStaysText(t, "a;=1+1;")
	rapid.Check(t, func(t *rapid.T) { checkStaysText(t, rapid.StringMatching(`[a;,\t\n'" =+@-]{0,8}`).Draw(t, "name")) })
}
