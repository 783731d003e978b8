package api

import (
	"github.com/placar/placar/internal/core/id"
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
	ID id.Import `json:"id,omitempty" doc:"The id with which to undo it; absent in a dry run, or if nothing was added."`
	ImportCounts
	Repeated    int          `json:"repeated" doc:"The rows left out because they were imported before."`
	Unplayed    int          `json:"unplayed" doc:"The games left out because they have no score yet."`
	Guests      int          `json:"guests" doc:"The names that matched no member, and became guests."`
	BadRows     []badRow     `json:"bad_rows" doc:"The first 1,000 rows that skip_bad_rows left out."`
	BadRowCount int          `json:"bad_row_count" doc:"How many it left out."`
	Reading     []string     `json:"reading" doc:"How the file was read, for people."`
	Warnings    []string     `json:"warnings" doc:"What looks like a mistake, for people."`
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
