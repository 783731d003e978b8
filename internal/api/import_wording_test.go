package api

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestAnImportsMessagesNameParameters(t *testing.T) {
	for flags, want := range map[string]string{
		"Say which with --date-order dmy or --map 'place=*'.": "Say which with “date_order=dmy” or “map=place=*”.",
		"--map names the column; leave out --type, then":      "“map” names the column; leave out “type”, then",
		"(--teams no keeps them) --map result=column or":      "(“teams=no” keeps them) “map=result=column” or",
	} {
		if got := withParameters(flags); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	files, err := filepath.Glob("../platform/i18n/locales/*/*.toml")
	if len(files) == 0 {
		t.Fatal("no catalogue: ", err)
	}
	ofImports := regexp.MustCompile(`(?m)^"(error\.)?(sheet|import|bad_rows).*`)
	for _, file := range files {
		messages, err := os.ReadFile(filepath.Clean(file))
		if err != nil {
			t.Fatal(err)
		}
		for _, message := range ofImports.FindAllString(string(messages), -1) {
			if strings.Contains(withParameters(message), "--") {
				t.Errorf("a flag is left in %s", message)
			}
		}
	}
}
