package sheet

import (
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/panics"
	"github.com/placar/placar/internal/platform/text"
)

const (
	// maxSheets is how many sheets a workbook may have.
	maxSheets = 200
	// maxPartInMemory is the size past which excelize keeps a sheet, or the shared strings, in a temporary file.
	maxPartInMemory = 256 << 10
	// maxWorkbookTable is the most text that the cells of a workbook may hold: about what the largest uploaded CSV file does.
	maxWorkbookTable = 50 << 20
)

// A workbook is an open xlsx file.
type workbook struct {
	*excelize.File
	cells cellFormats
	// room is how many more bytes its sheets may take as tables.
	room int
}

// fromWorkbook gives the sheet that was asked for, or else the only one that holds results.
func fromWorkbook(content string, o Options) (g grid, err error) {
	checked, err := checkWorkbook(content)
	if err != nil {
		return grid{}, err
	}
	defer checked.remove()
	err = panics.Catch(func() error {
		file, err := excelize.OpenFile(checked.path, excelize.Options{
			UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: maxPartInMemory, TmpDir: checked.folder,
		})
		if err != nil {
			return err
		}
		defer file.Close()
		w := &workbook{File: file, room: maxWorkbookTable}
		if w.cells, err = markFormats(file, *checked.found); err != nil {
			return err
		}
		g, err = w.choose(o)
		return err
	})
	if _, refused := apperr.From(err); err != nil && !refused {
		return grid{}, errTruncated("xlsx")
	}
	return g, err
}

func (w *workbook) choose(o Options) (grid, error) {
	sheets := w.GetSheetList()
	if len(sheets) > maxSheets {
		return grid{}, tooManySheets()
	}
	name, g, err := w.chooseAmong(sheets, o)
	if unread := slices.DeleteFunc(sheets, func(other string) bool { return other == name }); len(unread) > 0 {
		g.notes = append(g.notes, i18n.M("sheet.reading.other_sheets").With("Sheets", quoted(unread)))
	}
	return g, err
}

// How surely a sheet holds results.
const (
	holdsNothing = iota
	holdsSomething
	byItsCells
	byItsHeaders
)

func (w *workbook) chooseAmong(sheets []string, o Options) (name string, chosen grid, err error) {
	if o.Sheet != "" {
		if name, err = findSheet(sheets, o.Sheet); err == nil {
			chosen, err = w.grid(name)
		}
		return name, chosen, err
	}
	var fitting []string
	best := holdsNothing
	for _, sheet := range slices.DeleteFunc(slices.Clone(sheets), w.isHidden) {
		g, err := w.grid(sheet)
		if err != nil {
			return "", g, err
		}
		if fit := fitOf(g, o); fit > best {
			best, chosen, fitting = fit, g, []string{sheet}
		} else if fit == best && fit >= byItsCells {
			fitting = append(fitting, sheet)
		}
	}
	switch len(fitting) {
	case 0:
		return "", grid{}, errEmpty
	case 1:
		return fitting[0], chosen, nil
	default:
		return "", grid{}, askWhichSheet(fitting)
	}
}

func fitOf(g grid, o Options) int {
	t, err := findTable(g, o)
	if err != nil {
		return holdsNothing
	}
	s := newSurvey(t, o)
	_, err = s.findLayout()
	players := slices.Concat(s.sides(), s.columns[playerField], s.columns[matchField])
	switch code := apperr.Code(err); {
	case err == nil && len(without(players, s.judged)) == len(players), strings.HasSuffix(code, "_ambiguous"):
		return byItsHeaders
	case err == nil, strings.HasSuffix(code, "_unsure"):
		return byItsCells
	case code == errEmpty.Code:
		return holdsNothing
	default:
		return holdsSomething
	}
}

func findSheet(sheets []string, asked string) (string, error) {
	if i := slices.IndexFunc(sheets, func(name string) bool { return text.Key(name) == text.Key(asked) }); i >= 0 {
		return sheets[i], nil
	}
	return "", apperr.Invalid("sheet_tab_unknown").At("sheet").With("Sheet", text.Quote(asked)).With("Sheets", quoted(sheets))
}

func askWhichSheet(sheets []string) error {
	return ask(apperr.Invalid("sheet_tabs_ambiguous").At("sheet").With("Sheets", quoted(sheets)), OneOf("sheet", sheets...)...)
}

func (w *workbook) isHidden(sheet string) bool {
	visible, err := w.GetSheetVisible(sheet)
	return err == nil && !visible
}

func quoted(names []string) string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = text.Quote(name)
	}
	return strings.Join(all, ", ")
}

// grid reads a sheet a row at a time. Each row has its number in the sheet as its line.
func (w *workbook) grid(sheet string) (grid, error) {
	rows, err := w.Rows(sheet)
	if err != nil {
		return grid{}, err
	}
	defer rows.Close()
	var table recordBuffer
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil {
			return grid{}, err
		}
		if err := w.add(&table, line, cells); err != nil {
			return grid{}, err
		}
	}
	return grid{records: table.all, format: i18n.M("sheet.reading.xlsx").With("Sheet", text.Quote(sheet))}, rows.Error()
}

func (w *workbook) add(table *recordBuffer, line int, cells []string) error {
	for len(cells) > 0 && cells[len(cells)-1] == "" { // formulas with no value
		cells = cells[:len(cells)-1]
	}
	if len(cells) > MaxColumns {
		return tooWide()
	}
	for i, cell := range cells {
		cells[i] = w.cells.asTyped(cell)
		w.room -= len(cells[i]) + 1
	}
	switch {
	case w.room < 0: // the check measured each sheet alone, and numbers as they are stored
		return expandsTooFar()
	case len(cells) == 0:
		return nil
	default:
		return table.add(line, cells)
	}
}
