package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/i18n"
)

// An asker shows what a file leaves open. On a terminal it takes the answers, and elsewhere it gives a command that has them.
type asker struct {
	*console
	// typed is nil where nobody can answer.
	typed        *bufio.Scanner
	shownColumns bool
}

func newAsker(c *console) *asker {
	a := &asker{console: c}
	if out, isFile := c.err.(*os.File); isFile && term.IsTerminal(int(out.Fd())) && term.IsTerminal(int(os.Stdin.Fd())) {
		a.typed = bufio.NewScanner(os.Stdin)
	}
	return a
}

func (a *asker) canAsk() bool { return a.typed != nil }

// settle gives the answer to the first question, or else errShown.
func (a *asker) settle(ctx context.Context, unsettled *importer.QuestionsError) (sheet.Answer, error) {
	if unread, ok := errors.AsType[*sheet.UnreadError](unsettled); ok && !a.shownColumns {
		a.shownColumns = true
		if err := a.showColumns(unread.Columns); err != nil {
			return nil, err
		}
	}
	if first := unsettled.Questions[0]; a.canAsk() && len(first.Answers) > 0 {
		a.show(first)
		return a.choose(ctx, first.Answers)
	}
	for _, q := range unsettled.Questions {
		a.show(q)
	}
	if advice := unsettled.Advice(); advice != nil {
		a.note(i18n.M("cli.import.advice").Count(len(unsettled.Questions)))
		a.plain("  placar " + shellWords(append(slices.Clone(a.arguments), flagsOf(advice)...)))
	}
	return nil, errShown
}

func (a *asker) plain(line string) { fmt.Fprintln(a.err, printable(line)) }

func (a *asker) showColumns(columns []sheet.Column) error {
	const most, widestCell = 60, 24
	short := func(cell string) string {
		if letters := []rune(cell); len(letters) > widestCell {
			cell = string(letters[:widestCell]) + "…"
		}
		return printable(cell)
	}
	var numbers []int
	for i := range min(len(columns), most) {
		numbers = append(numbers, i)
	}
	err := printTable(&console{out: a.err, language: a.language}, []column[int]{
		{i18n.M("cli.import.column.number"), true, func(i int) string { return strconv.Itoa(i + 1) }},
		{i18n.M("cli.import.column.header"), false, func(i int) string { return short(columns[i].Header) }},
		{i18n.M("cli.import.column.field"), false, func(i int) string { return columns[i].Field }},
		{i18n.M("cli.import.column.cells"), false, func(i int) string {
			var cells []string
			for _, cell := range columns[i].Examples {
				cells = append(cells, short(cell))
			}
			return strings.Join(cells, " · ")
		}},
	}, numbers)
	a.plain("")
	return err
}

func (a *asker) show(q importer.Question) {
	if bad, ok := errors.AsType[*importer.BadRowsError](q.Err); ok {
		noteProblems(a.console, bad.Problems)
	}
	if differs, ok := errors.AsType[*importer.CorrectionsError](q.Err); ok {
		for _, line := range describeGames(differs.Outcome) {
			a.note(line)
		}
	}
	a.fail(q.Cause.Message)
	for i, answer := range q.Answers {
		a.plain(fmt.Sprintf("  %d. %s  (%s)", i+1, importer.DescribeAnswer(a.language, answer), shellWords(flagsOf(answer))))
		if game := q.DescribeFirstGame(a.language, answer); game != "" {
			a.plain("     " + game)
		}
	}
	if len(q.Answers) > 0 {
		a.plain("")
	}
}

func (a *asker) choose(ctx context.Context, answers []sheet.Answer) (sheet.Answer, error) {
	for {
		typed, err := a.prompt(ctx, i18n.M("cli.import.choose").Int("Last", len(answers)))
		if err != nil {
			return nil, err
		}
		number, _ := strconv.Atoi(typed)
		if number < 1 || number > len(answers) {
			continue
		}
		answer := slices.Clone(answers[number-1])
		if name := answer[0].Name; answer[0] == sheet.UnnamedOwnSide || name == "board" {
			answer[0].Value, err = a.prompt(ctx, i18n.M("cli.import.type_"+name))
		}
		return answer, err
	}
}

// prompt gives errShown for an empty line, which stops the import.
func (a *asker) prompt(ctx context.Context, m i18n.Message) (string, error) {
	fmt.Fprint(a.err, a.line(m), " ")
	line := make(chan string, 1)
	go func() {
		a.typed.Scan()
		line <- strings.TrimSpace(a.typed.Text())
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case typed := <-line:
		if typed == "" {
			a.note(i18n.M("cli.import.stopped"))
			return "", errShown
		}
		return typed, nil
	}
}

func flagsOf(answer sheet.Answer) (words []string) {
	for _, s := range answer {
		switch flag := i18n.AsFlag(s.Name); {
		case s.Name == "skip_bad_rows":
			words = append(words, flag)
		case strings.HasPrefix(s.Value, "-"):
			words = append(words, flag+"="+s.Value)
		default:
			words = append(words, flag, s.Value)
		}
	}
	return words
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:=,@%+-]+$`)

func shellWords(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
