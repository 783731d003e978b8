package cli

import (
	"cmp"
	"embed"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/alecthomas/kong"

	"github.com/placar/placar/internal/platform/i18n"
)

// helpFiles has a file for each language but English, whose help is in the tags of the commands and flags.
//
//go:embed help/*.toml
var helpFiles embed.FS

// A helpTranslation maps English texts to those of another language.
type helpTranslation struct {
	// Headings are kong's own words, which are replaced in what it prints.
	Headings map[string]string
	Texts    map[string]string
}

func readHelp(language i18n.Language) (t helpTranslation, err error) {
	_, err = toml.DecodeFS(helpFiles, "help/"+string(language)+".toml", &t)
	return t, err
}

// translatedHelp has a parser print its help in a language, or in English if that has no file.
func translatedHelp(language i18n.Language) []kong.Option {
	t, err := readHelp(language)
	if err != nil {
		return nil
	}
	translate := func(parser *kong.Kong) error {
		return eachHelp(parser, func(text *string) { *text = cmp.Or(t.Texts[*text], *text) })
	}
	return []kong.Option{kong.PostBuild(translate), kong.Help(t.print)}
}

// eachHelp visits the help of every command, argument and flag.
func eachHelp(parser *kong.Kong, visit func(text *string)) error {
	return kong.Visit(parser.Model, func(visited kong.Visitable, next kong.Next) error {
		switch v := visited.(type) {
		case *kong.Application:
			visit(&v.Help)
		case *kong.Node:
			visit(&v.Help)
		case *kong.Value:
			visit(&v.Help)
		}
		return next(nil)
	})
}

func (t helpTranslation) print(options kong.HelpOptions, ctx *kong.Context) error {
	var english strings.Builder
	out := ctx.Stdout
	ctx.Stdout = &english
	err := kong.DefaultHelpPrinter(options, ctx)
	if ctx.Stdout = out; err != nil {
		return err
	}
	var pairs []string
	for _, heading := range slices.Sorted(maps.Keys(t.Headings)) {
		pairs = append(pairs, heading, t.Headings[heading])
	}
	_, err = strings.NewReplacer(pairs...).WriteString(out, english.String())
	return err
}
