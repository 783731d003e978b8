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
	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/i18n"
)

// An asker shows what a file leaves open. On a terminal it takes the answers, and elsewhere it gives a command that has them.
type asker struct {
	*console
	// typed is nil where nobody can answer.
	typed *bufio.Scanner
	// columns are the file's, once they have been shown.
	columns []sheet.Column
	// unconfirmed has the columns that were named, and any answers since, until their first games have been seen.
	unconfirmed sheet.Answer
}

func newAsker(c *console) *asker {
	a := &asker{console: c}
	if out, isFile := c.err.(*os.File); isFile && term.IsTerminal(int(out.Fd())) && term.IsTerminal(int(os.Stdin.Fd())) {
		a.typed = bufio.NewScanner(os.Stdin)
	}
	return a
}

func (a *asker) canAsk() bool { return a.typed != nil }

// settle gives the request with the first question answered, or else errShown.
func (a *asker) settle(ctx context.Context, r importer.Request, unsettled *importer.QuestionsError) (importer.Request, error) {
	first := unsettled.Questions[0]
	if columns := unsettled.Columns(); columns != nil && a.columns == nil {
		a.columns = columns
		if err := a.showColumns(columns); err != nil {
			return r, err
		}
	}
	mayName := a.columns != nil && first.IsAboutColumns()
	if a.canAsk() && (mayName || len(first.Answers) > 0) {
		a.show(first)
		return a.choose(ctx, r, first, mayName)
	}
	for _, q := range unsettled.Questions {
		a.show(q)
		a.plain("")
	}
	if mayName {
		a.note(i18n.M("cli.import.or_name_columns"))
	}
	if advice := unsettled.Advice(); advice != nil {
		a.note(i18n.M("cli.import.advice").Count(len(unsettled.Questions)))
		a.plain("  placar " + shellWords(append(slices.Clone(a.arguments), flagsOf(advice)...)))
	}
	return r, errShown
}

// confirm shows what named columns make of the file, since no answer has shown that.
func (a *asker) confirm(ctx context.Context, r importer.Request, preview importer.Outcome) (importer.Request, error) {
	a.plain("")
	for _, line := range slices.Concat(preview.Reading, describeGames(preview)) {
		a.note(line)
	}
	if len(preview.Skipped) > 0 {
		a.note(i18n.M("cli.import.skipped").Count(len(preview.Skipped)))
	}
	a.plain("")
	a.option(1, a.line(i18n.M("cli.import.confirm").Count(preview.Results))+"  ("+shellWords(flagsOf(a.unconfirmed))+")")
	a.option(0, a.line(i18n.M("cli.import.name_columns")))
	number, err := a.askForNumber(ctx, 0, 1)
	a.unconfirmed = nil
	if err != nil || number == 1 {
		return r, err
	}
	return a.withColumnsNamed(ctx, r)
}

// withColumnsNamed takes back what earlier answers said of who played and who won.
func (a *asker) withColumnsNamed(ctx context.Context, r importer.Request) (_ importer.Request, err error) {
	r.Options.OwnSide, r.Options.Rows = "", ""
	r.Options.Map = slices.DeleteFunc(slices.Clone(r.Options.Map), func(m sheet.Mapping) bool {
		f, _ := field.Parse(m.Field)
		return f.TellsWhoOrHow()
	})
	a.unconfirmed, err = a.nameColumns(ctx)
	return r.With(a.unconfirmed), err
}

func (a *asker) option(number int, label string) { a.plain(fmt.Sprintf("  %d. %s", number, label)) }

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
		a.option(i+1, q.DescribeAnswer(a.language, answer)+"  ("+shellWords(flagsOf(answer))+")")
		if game := q.DescribeFirstGame(a.language, answer); game != "" {
			a.plain("     " + game)
		}
	}
}

// choose has 0 stand for naming the columns, if that may help.
func (a *asker) choose(ctx context.Context, r importer.Request, q importer.Question, mayName bool) (importer.Request, error) {
	first := 1
	if mayName {
		first = 0
		a.option(first, a.line(i18n.M("cli.import.name_columns")))
	}
	number, err := a.askForNumber(ctx, first, len(q.Answers))
	switch {
	case err != nil:
		return r, err
	case number == 0:
		return a.withColumnsNamed(ctx, r)
	}
	answer := slices.Clone(q.Answers[number-1])
	if name := answer[0].Name; q.NeedsAName(answer[0]) || name == "board" {
		answer[0].Value, err = a.prompt(ctx, i18n.M("cli.import.type_"+name))
	}
	if a.unconfirmed != nil {
		a.unconfirmed = append(a.unconfirmed, answer...)
	}
	return r.With(answer), err
}

func (a *asker) askForNumber(ctx context.Context, first, last int) (int, error) {
	a.plain("")
	for {
		typed, err := a.prompt(ctx, i18n.M("cli.import.choose"))
		if err != nil {
			return 0, err
		}
		if number, err := strconv.Atoi(strings.TrimSuffix(typed, ".")); err == nil && first <= number && number <= last {
			return number, nil
		}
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
		case s.Name == "skip_bad_rows", s.Name == "ignore_remarks":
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
