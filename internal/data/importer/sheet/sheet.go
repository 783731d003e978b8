// Package sheet reads a file of results, as people save one, into plain values.
//
// Package grid makes records of the file. [File.Read] goes on in steps, and each source file is named after its step:
//
//  1. table: the header is found, if there is one. Games side by side get a row each. The parts of a cell, and dates from
//     another sheet, get columns.
//  2. column: each is judged by its first cells.
//  3. survey: mappings and known headers give fields to some columns.
//  4. players: drafts say who could have played.
//  5. outcome: each draft is completed by the columns that could tell who won, and tried on the first rows.
//  6. reading: one of them is chosen.
//  7. conventions: all rows together show how dates, numbers and teams are written.
//  8. rows: the chosen reading makes results.
//
// A reading is stored only where two things agree: a header and its cells, or two columns. Otherwise a [Question] offers
// those that the rows bear out. Weights only put its answers in order.
package sheet

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/placar/placar/internal/data/importer/grid"
	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
)

// Options say what the file is for, and answer what it leaves open.
type Options struct {
	Map            []Mapping
	Replace        []Replacement
	DateOrder      notation.DateOrder
	Year           int    // of the first row, where dates have none
	Date           string // of every game, in a file that has none
	DecimalMark    notation.DecimalMark
	Teams          Teams
	Rows           RowsHold
	Zeros          Zeros
	Best           Best
	Keep           Keep
	Sheet          string         // of a workbook that has several, or the list of a JSON file
	OwnSide        string         // who played every game, in a file that names only their opponents
	Community      string         // its name, which an answer suggests for OwnSide
	IgnoreRemarks  bool           // after a winning score
	HasHeader      bool           // although nothing shows it, and columns are mapped by number
	Zone           *time.Location // of dates that name none; nil is UTC
	Now            time.Time      // no game is later
	Solo           bool           // the board takes entries, not matches
	Times          bool           // scores are durations
	AllowMostlyBad bool           // a column that makes most rows bad is no question
	Confirm        bool           // someone is there to say that the highest score wins, where nothing else does
	LowestWins     bool           // on the board
	NoEndings      bool           // the board holds no sets, shoot-outs or forfeits
	Tags, SeatTags []string       // the names of those that the board asks for
}

// Teams says whether "Ana & Bruno" is two players. The empty one lets the file decide.
type Teams string

// The answers on teams.
const (
	SplitNames Teams = "yes"
	WholeNames Teams = "no"
)

// RowsHold says what each row of a table stands for. The empty one lets the file decide.
type RowsHold string

// What rows can hold.
const (
	OneGame   RowsHold = "games"
	OneSide   RowsHold = "sides"   // so that each game is there twice
	OnePlayer RowsHold = "players" // with all their games
)

// Zeros says what a score of 0 means. The empty one lets the file decide.
type Zeros string

// What zeros can be.
const (
	ZerosArePlayed   Zeros = "played"
	ZerosAreUnplayed Zeros = "unplayed" // of a game in which nobody has any points
	ZerosAreAbsent   Zeros = "absent"   // of a player who has a column, or a row of all their games
)

// Best says which score wins in the file. The empty one is that of the board.
type Best string

// The scores that can win.
const (
	Highest Best = "highest"
	Lowest  Best = "lowest"
)

func (o Options) best() Best {
	if o.LowestWins {
		return cmp.Or(o.Best, Lowest)
	}
	return cmp.Or(o.Best, Highest)
}

func (o Options) lowestWinsInFile() bool { return o.best() == Lowest }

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

	Problems []Problem // every bad line; its result is left out of Rows
	// UnknownWords made some of those bad. The commonest is first.
	UnknownWords []UnknownWord
	Unplayed     int            // fixtures without a score, which are left out too
	Reading      []i18n.Message // how the file was read, a line each

	excerpts []Excerpt
	layout   layout
}

// A File is the content of a CSV, TSV, xlsx, JSON, JSON Lines or PGN file, which can be read under different options.
type File struct{ content string }

// Load takes in a whole file.
func Load(file io.Reader) (File, error) {
	content, err := grid.ReadWhole(file)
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
	g, err := grid.Open(f.content, o.choosePart)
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
	return cmp.Or(
		checkReplacements(o.Replace),
		o.checkDate(),
		checkOption("best", o.Best, Highest, Lowest),
		checkOption("date_order", o.DateOrder, dateOrders[:]...),
		checkOption("decimal_mark", o.DecimalMark, notation.Point, notation.Comma),
		checkOption("keep", o.Keep, KeepXP, KeepLevels),
		checkOption("rows", o.Rows, OneGame, OneSide, OnePlayer),
		checkOption("teams", o.Teams, SplitNames, WholeNames),
		checkOption("zeros", o.Zeros, ZerosArePlayed, ZerosAreUnplayed, ZerosAreAbsent),
		apperr.CheckRange("year", cmp.Or(o.Year, notation.FirstYear), notation.FirstYear, notation.LastYear))
}

// checkOption allows one to be left empty.
func checkOption[T ~string](option string, given T, choices ...T) error {
	if given == "" || slices.Contains(choices, given) {
		return nil
	}
	var names []string
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	last := len(names) - 1
	return apperr.Invalid("sheet_option_invalid").At(option).
		With("Option", option).With("First", strings.Join(names[:last], ", ")).With("Second", names[last])
}

// checkDate leaves to the board a date that is only a day ahead, or that is past if its month is first.
func (o Options) checkDate() error {
	isAhead := func(order notation.DateOrder) bool {
		return !o.Now.IsZero() && notation.ParseMoment(o.Date).Under(order).In(time.UTC).After(o.Now.AddDate(0, 0, 1))
	}
	switch {
	case o.Date == "":
		return nil
	case !notation.IsDate(o.Date):
		return apperr.Invalid("sheet_date_invalid").At("date").With("Text", text.Quote(o.Date))
	case isAhead(notation.DayFirst) && isAhead(notation.MonthFirst):
		return apperr.Invalid("sheet_date_future").At("date").With("Text", text.Quote(o.Date))
	default:
		return nil
	}
}
