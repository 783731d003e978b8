// Package sheet reads a file of results, as people save one, into plain values.
//
// [File.Read] goes in steps, and each source file is named after its step:
//
//  1. format: the bytes of any format become a grid, which is records of cells.
//  2. table: the header is found, if there is one.
//  3. columns: each is surveyed, by its mapping, its header and its cells.
//  4. reading: drafts say who played. Each is completed by the columns that could tell the outcome, and tried on the first rows.
//  5. conventions: all rows together show how dates, numbers and teams are written.
//  6. rows: the chosen reading makes results. The cell files parse one value each.
//
// A reading is chosen only where independent evidence agrees. Otherwise a [Question] offers those that the rows bear out.
package sheet

import (
	"io"
	"strconv"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/score"
)

// The limits of one file.
const (
	MaxBytes   = 200 << 20
	MaxResults = 2_000_000
	MaxSeats   = 10_000_000 // over all results; also the limit of rows
	MaxColumns = 1000
)

// Options say what the file is for, and answer what it leaves open.
type Options struct {
	Map            []Mapping
	DateOrder      DateOrder
	Year           int // of the first row, where dates have none
	DecimalMark    DecimalMark
	Teams          Teams
	Rows           RowsHold
	Keep           Keep
	Sheet          string         // of a workbook that has several, or the list of a JSON file
	OwnSide        string         // who played every game, in a file that names only their opponents
	HasHeader      bool           // although nothing shows it, and columns are mapped by number
	Zone           *time.Location // of dates that name none; nil is UTC
	Now            time.Time      // no game is later
	Solo           bool           // the board takes entries, not matches
	Times          bool           // scores are durations
	AllowMostlyBad bool           // a column that makes most rows bad is no question
	LowestWins     bool
	NoEndings      bool     // the board holds no sets, shoot-outs or forfeits
	Tags, SeatTags []string // the names of those that the board asks for
}

// A DateOrder says how to read 01/02/2026. The empty one lets the file decide.
type DateOrder string

// The date orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// A DecimalMark says how to read 1,234. The empty one lets the file decide.
type DecimalMark string

// The decimal marks.
const (
	Point DecimalMark = "point"
	Comma DecimalMark = "comma"
)

// Teams says whether "Ana & Bruno" is two players. The empty one lets the file decide.
type Teams string

// The answers on teams.
const (
	SplitNames Teams = "yes"
	WholeNames Teams = "no"
)

// RowsHold says what each row of a table of two sides stands for. The empty one lets the file decide.
type RowsHold string

// What rows can hold.
const (
	OneGame RowsHold = "games"
	OneSide RowsHold = "sides" // so that each game is there twice
)

// Keep says what stays the same of XP that was earned on MEE6's curve.
type Keep string

// What can be kept.
const (
	KeepXP     Keep = "xp"
	KeepLevels Keep = "levels"
)

// A Seat is one player's part in a result. Teammates each carry their side's
// place and score.
type Seat struct {
	Name, Team string
	Place      int // 0 when the file gives none
	Score      *score.Score
	Monopolies int
	Eliminated bool
	Forfeited  bool
	Tags       map[string]string
}

// A Row is one result.
type Row struct {
	Line     int       // where it starts in the file, from 1
	PlayedAt time.Time // zero in an undated file; a bare date is midnight
	Neutral  bool
	Note     string
	Tags     map[string]string
	Ending   Ending
	Seats    []Seat // in the order of the file
	order    order
}

// A Holder is the player of a line: by their Discord account if it gives one, or else by name.
type Holder struct {
	Line            int
	Name, DiscordID string
}

// A Rating is a player's starting rating, or a correction to it.
type Rating struct {
	Holder
	Rating float64
	At     time.Time
}

// A Holding is the XP or the balance that a player starts with.
type Holding struct {
	Holder
	Amount int64
}

// A Problem is the first thing wrong with a line.
type Problem struct {
	Line   int
	Column string // its header, or else its number; empty if the whole line is at fault
	Cause  *apperr.Error
}

// Message describes the problem, with its place.
func (p Problem) Message() i18n.Message {
	place := i18n.M("sheet.bad_line")
	if p.Column != "" {
		place = i18n.M("sheet.bad_cell").With("Column", p.Column)
	}
	return place.With("Line", strconv.Itoa(p.Line)).Nest("Cause", p.Cause.Message)
}

// A Sheet is all that a file holds.
type Sheet struct {
	Rows         Rows // in playing order
	Ratings      []Rating
	XP, Balances []Holding
	Columns      []Column
	// Tags and SeatTags name those that the file has a column for, even an empty one.
	Tags, SeatTags []string

	Problems []Problem      // every bad line; its result is left out of Rows
	Unplayed int            // fixtures without a score, which are left out too
	Reading  []i18n.Message // how the file was read, a line each

	excerpts      []Excerpt
	hasRowPerSeat bool
}

// A File is the content of a CSV, TSV, xlsx, JSON, JSON Lines or PGN file, which can be read under different options.
type File struct{ content string }

// Load takes in a whole file.
func Load(file io.Reader) (File, error) {
	content, err := readWhole(file)
	return File{content}, err
}

// Read is Load and File.Read.
func Read(file io.Reader, o Options) (*Sheet, error) {
	f, err := Load(file)
	if err != nil {
		return nil, err
	}
	return f.Read(o)
}

// Read gives an error only about the file as a whole. One that options can settle holds a Question.
func (f File) Read(o Options) (*Sheet, error) {
	if err := o.validate(); err != nil {
		return nil, err
	}
	g, err := open(f.content, o)
	if err != nil {
		return nil, err
	}
	t, err := findTable(g, o)
	if err != nil {
		return nil, &UnreadError{Cause: err}
	}
	s := newSurvey(t, o)
	r, err := s.choose()
	if err != nil {
		return nil, &UnreadError{s.doubtfulOutline(err), err}
	}
	sheet, err := s.readAll(&r)
	if err != nil {
		return nil, &UnreadError{t.outline(&r.columns), err}
	}
	return sheet, nil
}

func (o Options) validate() error {
	refuse := func(option, first, second string) error {
		return apperr.Invalid("sheet_option_invalid").At(option).
			With("Option", option).With("First", first).With("Second", second)
	}
	switch {
	case o.DateOrder != "" && o.DateOrder != DayFirst && o.DateOrder != MonthFirst:
		return refuse("date_order", string(DayFirst), string(MonthFirst))
	case o.DecimalMark != "" && o.DecimalMark != Point && o.DecimalMark != Comma:
		return refuse("decimal_mark", string(Point), string(Comma))
	case o.Keep != "" && o.Keep != KeepXP && o.Keep != KeepLevels:
		return refuse("keep", string(KeepXP), string(KeepLevels))
	case o.Rows != "" && o.Rows != OneGame && o.Rows != OneSide:
		return refuse("rows", string(OneGame), string(OneSide))
	case o.Teams != "" && o.Teams != SplitNames && o.Teams != WholeNames:
		return refuse("teams", string(SplitNames), string(WholeNames))
	case o.Year != 0:
		return apperr.CheckRange("year", o.Year, firstYear, lastYear)
	}
	return nil
}
