package i18n

import (
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
)

var (
	messageCall = regexp.MustCompile(`\bM\(\s*"([^"]+)"\s*(\+)?`)
	faultCall   = regexp.MustCompile(`\b(?:Malformed|Invalid|Unauthenticated|Forbidden|NotFound|Conflict|TooLarge|Throttled|` +
		`Unavailable)\(\s*"([^"]+)"\s*(\+)?`)
	placeholder = regexp.MustCompile(`{{\.\w+}}`)
	namesOption = regexp.MustCompile(`--|\.ShowOption`)
)

// namedInSource finds the ids that the program names, and the prefixes of those
// that it completes at run time.
func namedInSource(t *testing.T) (ids, prefixes []string) {
	t.Helper()
	module := os.DirFS("../../..")
	err := fs.WalkDir(module, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(module, path)
		for start, call := range map[string]*regexp.Regexp{"": messageCall, "error.": faultCall} {
			for _, match := range call.FindAllStringSubmatch(string(source), -1) {
				if match[2] == "" {
					ids = append(ids, start+match[1])
				} else {
					prefixes = append(prefixes, start+match[1])
				}
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return ids, prefixes
}

func messagesOf(t *testing.T, l Language) map[string]*goi18n.Message {
	t.Helper()
	messages, err := readMessages(l)
	if err != nil {
		t.Fatal(err)
	}
	byID := map[string]*goi18n.Message{}
	for _, m := range messages {
		if byID[m.ID] != nil {
			t.Errorf("%s has %s twice", l, m.ID)
		}
		byID[m.ID] = m
	}
	return byID
}

func TestCatalogueMatchesTheSource(t *testing.T) {
	ids, prefixes := namedInSource(t)
	english := messagesOf(t, English)
	for _, id := range ids {
		if english[id] == nil {
			t.Errorf("%s is missing from the catalogue", id)
		}
	}
	for id := range english {
		completes := func(prefix string) bool { return strings.HasPrefix(id, prefix) }
		if !slices.Contains(ids, id) && !slices.ContainsFunc(prefixes, completes) {
			t.Errorf("%s is never used", id)
		}
	}
}

func TestEveryLanguageSaysEverything(t *testing.T) {
	blanks := func(m *goi18n.Message) []string {
		return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(m.Other, -1))))
	}
	english := messagesOf(t, English)
	for _, l := range Languages()[1:] {
		theirs := messagesOf(t, l)
		for _, id := range slices.Sorted(maps.Keys(english)) {
			switch want, got := english[id], theirs[id]; {
			case got == nil:
				t.Errorf("%s lacks %s", l, id)
			case !slices.Equal(blanks(want), blanks(got)):
				t.Errorf("%s fills %v in %s, and English %v", l, blanks(got), id, blanks(want))
			case (want.One == "") != (got.One == ""):
				t.Errorf("%s and English disagree on whether %s has a singular", l, id)
			}
			delete(theirs, id)
		}
		for id := range theirs {
			t.Errorf("%s has %s, which English lacks", l, id)
		}
	}
}

func TestTheUploadPageNamesNoFlag(t *testing.T) {
	const prefix = "web.imports.reworded."
	ofImports := regexp.MustCompile(`^(error\.)?(sheet|import|bad_rows)`)
	// The page's own controls cannot cause these.
	offPage := []string{"error.sheet_option_invalid", "error.sheet_field_unknown"}
	english := messagesOf(t, English)
	for id, m := range english {
		if ofImports.MatchString(id) && namesOption.MatchString(m.Other) &&
			english[prefix+id] == nil && !slices.Contains(offPage, id) {
			t.Errorf("%s is missing", prefix+id)
		}
		if original, reworded := strings.CutPrefix(id, prefix); reworded {
			lacks := func(blank string) bool { return !strings.Contains(english[original].Other, strings.Trim(blank, "{}")) }
			if english[original] == nil || namesOption.MatchString(m.Other) ||
				slices.ContainsFunc(placeholder.FindAllString(m.Other, -1), lacks) {
				t.Errorf("%s does not reword %s", id, original)
			}
		}
	}
}
