package cli

import (
	"io"
	"maps"
	"slices"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/placar/placar/internal/platform/i18n"
)

func TestAllHelpIsTranslated(t *testing.T) {
	for _, language := range slices.DeleteFunc(i18n.Languages(), func(l i18n.Language) bool { return l == i18n.English }) {
		translation, err := readHelp(language)
		if err != nil {
			t.Fatal(err)
		}
		unused := maps.Clone(translation.Texts)
		newParser(new(commands), io.Discard, io.Discard, kong.PostBuild(func(parser *kong.Kong) error {
			return eachHelp(parser, func(text *string) {
				if delete(unused, *text); *text != "" && translation.Texts[*text] == "" {
					t.Errorf("add to help/%s.toml: %q", language, *text)
				}
			})
		}))
		for text := range unused {
			t.Errorf("remove from help/%s.toml: %q", language, text)
		}
	}
}
