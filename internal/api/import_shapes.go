package api

import (
	"errors"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/i18n"
)

// ImportCounts mirrors importer.Added, field for field.
type ImportCounts struct {
	Results  int `json:"results" doc:"The results added."`
	Ratings  int `json:"ratings" doc:"The ratings set."`
	XP       int `json:"xp" doc:"The players given XP."`
	Balances int `json:"balances" doc:"The opening balances imported."`
}

type importOutcome struct {
	ID id.Import `json:"id,omitempty" doc:"Undoes what it added, not what it corrected; absent in a dry run, or if it added nothing."`
	ImportCounts
	ImportGames
	Repeated    int          `json:"repeated" doc:"The rows left out because the board has them already."`
	Unplayed    int          `json:"unplayed" doc:"The games left out because they have no score yet."`
	Guests      int          `json:"guests" doc:"The names that matched no member, and became guests."`
	BadRows     []badRow     `json:"bad_rows" doc:"The first 1,000 rows that skip_bad_rows left out."`
	BadRowCount int          `json:"bad_row_count" doc:"How many it left out."`
	Reading     []string     `json:"reading" doc:"How the file was read, for people."`
	Warnings    []string     `json:"warnings" doc:"What looks like a mistake, and whether corrections outlast an undo, for people."`
	Columns     []fileColumn `json:"columns" doc:"The file's columns, in order."`
	Standings   *Standings   `json:"standings,omitempty" doc:"The top of the board afterwards."`
}

type badRow struct {
	Line   int    `json:"line" doc:"Where the row starts, from 1."`
	Column string `json:"column,omitempty" doc:"The header or number of the column that is wrong."`
	Code   string `json:"code" doc:"The cause, for programs."`
	Detail string `json:"detail" doc:"The cause, for people."`
}

// MaxBadRows is how many an answer lists.
const MaxBadRows = 1000

func badRowsOf(problems []sheet.Problem, l i18n.Language) []badRow {
	return each(problems[:min(len(problems), MaxBadRows)], func(p sheet.Problem) badRow {
		return badRow{p.Line, p.Column, p.Cause.Code, l.SayWith(i18n.AsParameter, p.Cause.Message)}
	})
}

type fileColumn struct {
	Header   string   `json:"header,omitempty" doc:"Its name in the file."`
	Field    string   `json:"field,omitempty" doc:"What it is read as; absent if it is not read."`
	Examples []string `json:"examples,omitempty" doc:"Its first cells."`
}

func fileColumnOf(c sheet.Column) fileColumn { return fileColumn{c.Header, c.Field, c.Examples} }

// ImportGames describes a file's games, and how they differ from an earlier copy's.
type ImportGames struct {
	Games   []string `json:"games" doc:"The first new games as sentences, for people."`
	Changed int      `json:"changed" doc:"The rows that differ from their results, which corrections=apply or edit edits."`
	Missing int      `json:"missing" doc:"The results whose rows are gone, which corrections=apply cancels."`
	Changes []string `json:"changes" doc:"The first 200 of each of those, for people."`
}

func importGamesOf(out importer.Outcome, l i18n.Language) ImportGames {
	return ImportGames{
		Games: each(out.Games, func(g importer.Game) string { return l.Say(g.Sentence) }), Changed: out.Changed, Missing: out.Missing,
		Changes: each(out.Describe(), l.Say),
	}
}

type importQuestion struct {
	Code    string         `json:"code" doc:"What is unsettled, for programs."`
	Detail  string         `json:"detail" doc:"What is unsettled, for people."`
	Changes []string       `json:"changes,omitempty" doc:"The changed and missing rows of a corrected file, for people."`
	Answers []importAnswer `json:"answers" doc:"The likeliest first. The first answers of all the questions together import the file, unless they say what words mean."`
}

type importAnswer struct {
	Meaning   string `json:"meaning" doc:"What it says of the file, for people."`
	FirstGame string `json:"first_game,omitempty" doc:"The first game on which the answers differ, if they say who won."`
	Query     string `json:"query" doc:"The parameters that give it, encoded."`
}

func importQuestionsOf(unsettled *importer.QuestionsError, l i18n.Language) []importQuestion {
	return each(unsettled.Questions, func(q importer.Question) importQuestion {
		asked := importQuestion{Code: q.Cause.Code, Detail: l.SayWith(i18n.AsParameter, q.Cause.Message)}
		if differs, ok := errors.AsType[*importer.CorrectionsError](q.Err); ok {
			asked.Changes = each(differs.Outcome.Describe(), l.Say)
		}
		asked.Answers = each(q.Answers, func(a sheet.Answer) importAnswer {
			return importAnswer{q.DescribeAnswer(l, a), q.DescribeFirstGame(l, a), a.Encode()}
		})
		return asked
	})
}
