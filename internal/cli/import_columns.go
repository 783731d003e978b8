package cli

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/i18n"
)

// These let someone at a terminal name a file's columns, where no answer that was offered is right.

// A choice is an answer to what a row holds, or to what tells who won. Each of its fields then needs columns.
type choice struct {
	label  i18n.Message
	fields []field.Field
	// needsName is for a file that leaves out the one who is in every game.
	needsName bool
	settings  sheet.Answer
	// outcomes can follow it.
	outcomes []choice
}

var (
	ownScore  = choice{label: i18n.M("cli.import.by.score"), fields: []field.Field{field.Score}}
	ownPlace  = choice{label: i18n.M("cli.import.by.place"), fields: []field.Field{field.Place}}
	oneWinner = choice{label: i18n.M("cli.import.by.winner"), fields: []field.Field{field.Winner}}

	outcomesOfSides = []choice{
		{label: i18n.M("cli.import.by.scores"), fields: []field.Field{field.Score1, field.Score2}},
		{label: i18n.M("cli.import.by.result"), fields: []field.Field{field.Result}},
		oneWinner,
		{label: i18n.M("cli.import.by.sets"), fields: []field.Field{field.Set}},
	}

	rowChoices = []choice{
		{label: i18n.M("cli.import.row.winners"), fields: []field.Field{field.Winner, field.Loser}},
		{label: i18n.M("cli.import.row.sides"), fields: []field.Field{field.Player1, field.Player2}, outcomes: outcomesOfSides},
		{label: i18n.M("cli.import.row.opponent"), fields: []field.Field{field.Player2}, needsName: true, outcomes: outcomesOfSides},
		{label: i18n.M("cli.import.row.listed"), fields: []field.Field{field.Player}, outcomes: []choice{
			ownScore, ownPlace, oneWinner, {label: i18n.M("cli.import.by.order"), settings: sheet.Answer{sheet.MapSetting(field.Place, "*")}},
		}},
		{
			label: i18n.M("cli.import.row.seats"), fields: []field.Field{field.Match, field.Player},
			outcomes: []choice{ownScore, ownPlace, oneWinner, {label: i18n.M("cli.import.by.parts"), fields: []field.Field{field.ScorePart}}},
		},
		{label: i18n.M("cli.import.row.players"), outcomes: []choice{ownScore, ownPlace}},
	}
)

// nameColumns asks who played, and then what tells who won.
func (a *asker) nameColumns(ctx context.Context) (answer sheet.Answer, err error) {
	var taken []int
	question, choices := i18n.M("cli.import.row"), rowChoices
	for choices != nil {
		chosen, err := a.pick(ctx, question, choices)
		if err != nil {
			return nil, err
		}
		answer = append(answer, chosen.settings...)
		if chosen.needsName {
			name, err := a.prompt(ctx, i18n.M("cli.import.type_own_side"))
			if err != nil {
				return nil, err
			}
			answer = append(answer, sheet.Setting{Name: "own_side", Value: name})
		}
		for _, f := range chosen.fields {
			columns, err := a.askForColumns(ctx, f, taken)
			if err != nil {
				return nil, err
			}
			taken, answer = append(taken, columns...), append(answer, a.mapping(f, columns)...)
		}
		question, choices = i18n.M("cli.import.by"), chosen.outcomes
	}
	return answer, nil
}

func (a *asker) pick(ctx context.Context, question i18n.Message, choices []choice) (choice, error) {
	a.plain("")
	a.note(question)
	for i, c := range choices {
		a.option(i+1, a.line(c.label))
	}
	number, err := a.askForNumber(ctx, 1, len(choices))
	if err != nil {
		return choice{}, err
	}
	return choices[number-1], nil
}

// askForColumns gives their indexes.
func (a *asker) askForColumns(ctx context.Context, f field.Field, taken []int) ([]int, error) {
	question := i18n.M("cli.import.type_columns").Nest("Field", i18n.M("web.imports.field."+f.String()))
	for {
		typed, err := a.prompt(ctx, question)
		if err != nil {
			return nil, err
		}
		switch columns, ok := a.findColumns(typed); {
		case !ok:
			a.note(i18n.M("cli.import.columns_invalid").Int("Last", len(a.columns)))
		case slices.ContainsFunc(columns, func(i int) bool { return slices.Contains(taken, i) }):
			a.note(i18n.M("cli.import.column_taken"))
		default:
			return columns, nil
		}
	}
}

// findColumns reads a header, or numbers and ranges such as "2, 4-6".
func (a *asker) findColumns(typed string) (columns []int, ok bool) {
	if i := slices.IndexFunc(a.columns, func(c sheet.Column) bool { return strings.EqualFold(c.Reference, typed) }); i >= 0 {
		return []int{i}, true
	}
	for _, word := range strings.FieldsFunc(typed, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		from, to, isRange := strings.Cut(word, "-")
		if !isRange {
			to = from
		}
		first, _ := strconv.Atoi(from)
		last, _ := strconv.Atoi(to)
		if first < 1 || last < first || last > len(a.columns) {
			return nil, false
		}
		for number := first; number <= last; number++ {
			columns = append(columns, number-1)
		}
	}
	return columns, columns != nil
}

func (a *asker) mapping(f field.Field, columns []int) (answer sheet.Answer) {
	for _, i := range columns {
		answer = append(answer, sheet.MapSetting(f, cmp.Or(a.columns[i].Reference, strconv.Itoa(i+1))))
	}
	return answer
}
