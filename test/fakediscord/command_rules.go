package fakediscord

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	commandName = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]{1,32}$`)
	locales     = strings.Fields("id da de en-GB en-US es-ES es-419 fr hr it lt hu nl no pl pt-BR ro fi sv-SE vi tr cs el bg " +
		"ru uk hi th zh-CN ja zh-TW ko")
)

func (r *rules) commands(commands []command) {
	byType := map[int][]declaration{}
	for _, c := range commands {
		byType[c.Type] = append(byType[c.Type], c.declaration)
		if c.Type != commandSlash {
			r.translated(c.Name+".name", c.Name, c.Names, 32)
			r.require(c.Description == "" && len(c.Options) == 0, c.Name, "a context command has no description or options")
			continue
		}
		r.count(c.Name+" (characters in all)", r.declaration(c.Name, c.declaration, 0), 0, 8000)
	}
	for kind, list := range byType {
		most := 15
		if kind == commandSlash {
			most = 100
		}
		r.count("commands", len(list), 0, most)
		r.siblings("commands", list)
	}
}

// translated checks a text in all its languages, and returns the length of the longest.
func (r *rules) translated(field, text string, translations map[string]string, most int) int {
	r.length(field, text, 1, most)
	longest := utf8.RuneCountInString(text)
	for locale, translation := range translations {
		r.require(slices.Contains(locales, locale), field, "%q is not a locale", locale)
		r.length(field+"."+locale, translation, 1, most)
		longest = max(longest, utf8.RuneCountInString(translation))
	}
	return longest
}

// declaration checks a command or an option, and returns what it adds to the command's size.
func (r *rules) declaration(at string, d declaration, depth int) int {
	size := r.translated(at+".name", d.Name, d.Names, 32) + r.translated(at+".description", d.Description, d.Descriptions, 100)
	for _, name := range d.allNames() {
		r.require(commandName.MatchString(name) && name == strings.ToLower(name), at, "%q is not a valid name", name)
	}
	r.count(at+".options", len(d.Options), 0, 25)
	r.siblings(at, d.Options)
	for i, o := range d.Options {
		r.count(at+".type", o.Type, optionSubcommand, optionAttachment)
		r.require((o.Type <= optionGroup) == d.branches(), at, "mixes subcommands and options")
		r.require(depth == 0 || d.Type == optionGroup && o.Type == optionSubcommand ||
			d.Type == optionSubcommand && o.Type > optionGroup,
			at, "cannot hold %q, of type %d", o.Name, o.Type)
		r.require(!o.Required || i == 0 || d.Options[i-1].Required, at, "the required %q follows an optional one", o.Name)
		size += r.declaration(at+"."+o.Name, o, depth+1)
	}
	r.require(!d.Autocomplete || len(d.Choices) == 0, at, "has both choices and autocomplete")
	r.require(!d.Autocomplete && len(d.Choices) == 0 || slices.Contains([]int{optionString, optionInteger, optionNumber}, d.Type),
		at, "type %d takes no choices or autocomplete", d.Type)
	if d.MinLength != nil {
		r.count(at+".min_length", *d.MinLength, 0, 6000)
	}
	if d.MaxLength != nil {
		r.count(at+".max_length", *d.MaxLength, 1, 6000)
	}
	for _, bound := range []*float64{d.MinValue, d.MaxValue} {
		r.require(bound == nil || math.Abs(*bound) < 1<<53, at, "a bound is beyond 2^53 - 1")
	}
	return size + r.choices(at+".choices", d.Choices, d.Type)
}

func (d declaration) allNames() []string {
	names := []string{d.Name}
	for _, name := range d.Names {
		names = append(names, name)
	}
	return names
}

func (r *rules) siblings(at string, list []declaration) {
	for i, a := range list {
		for j, b := range list {
			if i == j {
				continue
			}
			r.require(j < i || a.Name != b.Name, at, "%q is used twice", a.Name)
			for locale, name := range a.Names {
				r.require(name != b.Name && name != cmp.Or(b.Names[locale], b.Name),
					at, "%q in %s clashes with %q", name, locale, b.Name)
			}
		}
	}
}

func (r *rules) choices(at string, choices []choice, kind int) (size int) {
	r.count(at, len(choices), 0, 25)
	for _, c := range choices {
		size += r.translated(at+".name", c.Name, c.Names, 100) + utf8.RuneCountInString(c.text())
		r.length(at+".value", c.text(), 1, 100)
		r.require(strings.HasPrefix(string(c.Value), `"`) == (kind == optionString), at, "%s is not of the option's type", c.Value)
	}
	return size
}
