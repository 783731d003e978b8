package i18n

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"
)

// A Language is the BCP 47 tag of a folder of the catalogue. Any other value,
// the empty one included, speaks English.
type Language string

// The languages that code and tests name.
const (
	English    Language = "en"
	Portuguese Language = "pt-BR"
)

//go:embed locales
var locales embed.FS

type translator struct {
	localizer *goi18n.Localizer
	printer   *message.Printer
}

type catalogue struct {
	languages []Language
	// translators read their messages when first called, since a command speaks one language and many sites do too.
	translators map[Language]func() translator
	matcher     language.Matcher
}

var loaded = sync.OnceValue(func() catalogue {
	c := catalogue{languages: []Language{English}, translators: map[Language]func() translator{}}
	for _, folder := range must(locales.ReadDir("locales")) {
		if l := Language(folder.Name()); l != English {
			c.languages = append(c.languages, l)
		}
	}
	var tags []language.Tag
	for _, l := range c.languages {
		tags = append(tags, language.MustParse(string(l)))
		c.translators[l] = sync.OnceValue(func() translator { return must(newTranslator(l)) })
	}
	c.matcher = language.NewMatcher(tags)
	return c
})

// must panics on a broken catalogue, which is compiled in and tested.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newTranslator(l Language) (translator, error) {
	messages, err := readMessages(l)
	if err != nil {
		return translator{}, err
	}
	tag := language.MustParse(string(l))
	bundle := goi18n.NewBundle(tag)
	return translator{goi18n.NewLocalizer(bundle, string(l)), message.NewPrinter(tag)}, bundle.AddMessages(tag, messages...)
}

func readMessages(l Language) ([]*goi18n.Message, error) {
	paths, err := fs.Glob(locales, "locales/"+string(l)+"/*.toml")
	if err != nil {
		return nil, err
	}
	var messages []*goi18n.Message
	for _, path := range paths {
		text, err := locales.ReadFile(path)
		if err != nil {
			return nil, err
		}
		file, err := goi18n.ParseMessageFileBytes(text, path, map[string]goi18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		messages = append(messages, file.Messages...)
	}
	return messages, nil
}

// Languages lists the catalogue's languages, English first.
func Languages() []Language { return slices.Clone(loaded().languages) }

// Known reports whether the catalogue has the language.
func (l Language) Known() bool { return slices.Contains(loaded().languages, l) }

// Match picks the language for the first preference that the catalogue can
// serve. Each is a tag, an Accept-Language header or a POSIX locale.
func Match(preferences ...string) Language {
	c := loaded()
	for _, preference := range preferences {
		if !strings.ContainsAny(preference, ",;") {
			preference, _, _ = strings.Cut(preference, ".") // pt_BR.UTF-8
		}
		tags, _, err := language.ParseAcceptLanguage(preference)
		if err != nil {
			continue
		}
		if _, i, confidence := c.matcher.Match(tags...); confidence != language.No {
			return c.languages[i]
		}
	}
	return English
}

func (l Language) translator() translator {
	if !l.Known() {
		l = English
	}
	return loaded().translators[l]()
}

// Known reports whether the catalogue has the message.
func (m Message) Known() bool { return English.Say(m) != m.ID }

// Say translates a message. One that the catalogue lacks comes back as its id.
func (l Language) Say(m Message) string { return l.SayWith(AsFlag, m) }

// SayWith is Say for a reader who gives options in another way than as flags.
func (l Language) SayWith(style OptionStyle, m Message) string {
	config := goi18n.LocalizeConfig{MessageID: m.ID}
	values := map[string]any{"ShowOption": style}
	for _, arg := range m.Args {
		switch {
		case arg.Number != nil:
			values[arg.Name] = l.translator().printer.Sprint(number.Decimal(*arg.Number))
			if arg.Name == countArg {
				config.PluralCount = pluralOperand(*arg.Number)
			}
		case arg.Message != nil:
			values[arg.Name] = l.SayWith(style, *arg.Message)
		default:
			values[arg.Name] = arg.Text
		}
	}
	config.TemplateData = values
	// A missing plural form is reported along with usable text; the tests see to both.
	if text, _ := l.translator().localizer.Localize(&config); text != "" {
		return text
	}
	return m.ID
}

// pluralOperand works around CLDR, by which Portuguese counts zero as singular
// although people say "0 partidas".
func pluralOperand(count int64) int64 {
	if count == 0 {
		return 2
	}
	return count
}

// Number writes x with the language's marks and exactly that many decimals.
func (l Language) Number(x float64, decimals int) string {
	return l.translator().printer.Sprint(number.Decimal(x, number.Scale(decimals)))
}

// Name is what the language calls itself.
func (l Language) Name() string { return l.Say(M("language.name")) }
