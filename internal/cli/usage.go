package cli

import (
	"cmp"
	"errors"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// A usageError is arguments that kong could not read to the end.
type usageError struct {
	arguments []string
	// command is the last that was named, or the program itself.
	command *kong.Node
}

// kong's refusals are English text and nothing else, so they are known by their wording.
var usageErrors = []struct {
	wording *regexp.Regexp
	word    func(m usageError, parts []string) i18n.Message
}{
	{regexp.MustCompile(`^unknown flag ([^,]+)`), usageError.unknownFlag},
	{regexp.MustCompile(`(?s)^unexpected argument (.*?)(?:, did you mean .*)?$`), usageError.unexpectedArgument},
	{regexp.MustCompile(`^missing flags: (.+)`), func(_ usageError, parts []string) i18n.Message {
		return i18n.M("cli.usage.missing").With("Missing", strings.ReplaceAll(parts[1], "=", " "))
	}},
	{regexp.MustCompile(`^expected "(<.+>)"`), func(_ usageError, parts []string) i18n.Message {
		return i18n.M("cli.usage.missing").With("Missing", parts[1])
	}},
	{regexp.MustCompile(`^expected (?:one of )?"`), func(m usageError, _ []string) i18n.Message {
		return i18n.M("cli.usage.no_command").With("Choices", strings.Join(m.commands(), ", "))
	}},
	{regexp.MustCompile(`^(\S+) must be one of (\S+)`), func(_ usageError, parts []string) i18n.Message {
		return i18n.M("error.choice_unknown").With("Field", parts[1]).
			With("Choices", strings.NewReplacer(`"`, "", ",", ", ").Replace(parts[2]))
	}},
	{regexp.MustCompile(`(?s)^(\S+): (.*?)(?: \(from envar (\w+)=.*)?$`), usageError.badValue},
}

// explainUsage says what is wrong with the arguments, and where to read more.
func explainUsage(parser *kong.Kong, arguments []string, err error) i18n.Message {
	m := usageError{arguments, parser.Model.Node}
	if failure, ok := errors.AsType[*kong.ParseError](err); ok && failure.Context != nil {
		m.command = cmp.Or(failure.Context.Selected(), m.command)
	}
	cause := i18n.M("cli.usage.other").With("Cause", err.Error())
	for _, known := range usageErrors {
		if parts := known.wording.FindStringSubmatch(err.Error()); parts != nil {
			cause = known.word(m, parts)
			break
		}
	}
	return i18n.M("cli.usage").Nest("Cause", cause).With("Command", m.command.FullPath())
}

func (m usageError) commands() (names []string) {
	for _, child := range m.command.Children {
		if !child.Hidden {
			names = append(names, child.Name)
		}
	}
	return names
}

func (m usageError) unknownFlag(parts []string) i18n.Message {
	typed := parts[1]
	// kong reads -addr as a run of short flags, and names only the first.
	if i := slices.IndexFunc(m.arguments, func(word string) bool {
		return strings.HasPrefix(word, typed)
	}); i >= 0 && len(typed) == len("-a") {
		typed, _, _ = strings.Cut(m.arguments[i], "=")
	}
	var known []string
	for _, flag := range slices.Concat(m.command.AllFlags(true)...) {
		known = append(known, "--"+flag.Name)
	}
	return suggesting(i18n.M("cli.usage.flag_unknown").With("Flag", text.Quote(typed)), nearest(typed, known))
}

func (m usageError) unexpectedArgument(parts []string) i18n.Message {
	if len(m.command.Children) == 0 {
		return i18n.M("cli.usage.extra").With("Word", text.Quote(parts[1]))
	}
	return suggesting(i18n.M("cli.usage.command_unknown").With("Word", text.Quote(parts[1])), nearest(parts[1], m.commands()))
}

// badValue names the variable in place of the flag, if that is where the value came from.
func (m usageError) badValue(parts []string) i18n.Message {
	values := slices.Clone(m.command.Positional)
	for _, flag := range slices.Concat(m.command.AllFlags(false)...) {
		values = append(values, flag.Value)
	}
	wanted := i18n.M("cli.usage.wants_value")
	if i := slices.IndexFunc(values, func(v *kong.Value) bool { return v.ShortSummary() == parts[1] }); i >= 0 {
		switch target := values[i].Target; {
		case target.Type() == reflect.TypeFor[time.Duration]():
			wanted = i18n.M("cli.usage.wants_duration")
		case target.Kind() == reflect.Bool:
			wanted = i18n.M("cli.usage.wants_switch")
		case target.CanInt(), target.Kind() == reflect.Pointer: // only numbers are optional
			wanted = i18n.M("cli.usage.wants_number")
		}
	}
	return wanted.With("Name", cmp.Or(parts[3], parts[1]))
}

// decodeDuration is kong's own, less what is negative, and less zero unless the flag has the tag allowzero.
func decodeDuration(ctx *kong.DecodeContext, target reflect.Value) error {
	var typed string
	if err := ctx.Scan.PopValueInto("duration", &typed); err != nil {
		return err
	}
	duration, err := time.ParseDuration(typed)
	if err != nil || duration < 0 || duration == 0 && !ctx.Value.Tag.Has("allowzero") {
		return errors.New("expected a duration")
	}
	target.SetInt(int64(duration))
	return nil
}

const variablePrefix = "PLACAR_"

// variables gives the names of the program's that are set. It unsets the empty ones,
// which a Compose file or a unit leaves for a setting that was not filled in.
func variables() (set []string) {
	for _, variable := range os.Environ() {
		switch name, value, _ := strings.Cut(variable, "="); {
		case !strings.HasPrefix(name, variablePrefix):
		case value == "":
			_ = os.Unsetenv(name) // it cannot fail for a name that is set
		default:
			set = append(set, name)
		}
	}
	return set
}

// warnOfUnknownVariables names the variables that no command reads. A script may have some of its
// own, so only a server minds those that are not nearly a flag's.
func warnOfUnknownVariables(c *console, parsed *kong.Context, set []string) {
	var known []string
	for _, command := range parsed.Model.Leaves(true) {
		for _, flag := range slices.Concat(command.AllFlags(true)...) {
			known = append(known, flag.Envs...)
		}
	}
	for _, name := range set {
		if slices.Contains(known, name) || strings.HasPrefix(name, variablePrefix+"TEST_") {
			continue
		}
		if meant := nearest(name, known); meant != "" || parsed.Command() == "serve" {
			c.note(i18n.M("cli.warning").
				Nest("Warning", suggesting(i18n.M("cli.usage.variable_unknown").With("Name", name), meant)))
		}
	}
}

func suggesting(cause i18n.Message, meant string) i18n.Message {
	if meant == "" {
		return cause
	}
	return i18n.M("cli.usage.meant").Nest("Cause", cause).With("Meant", meant)
}

// nearest is the known word that was most likely meant, if any is close: a slip away, or with an end added or left off.
func nearest(typed string, known []string) (meant string) {
	bare := func(word string) string { return strings.TrimLeft(strings.TrimPrefix(word, variablePrefix), "-") }
	typed = bare(typed)
	least := min(2, len(typed)/3) + 1
	for _, word := range known {
		slips := distance(typed, bare(word))
		if len(typed) > 2 && (strings.HasPrefix(typed, bare(word)) || strings.HasPrefix(bare(word), typed)) {
			slips = min(slips, 1)
		}
		if slips < least {
			least, meant = slips, word
		}
	}
	return meant
}

// distance is Levenshtein's.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
