package grid

import (
	"iter"
	"slices"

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

func fromWorkbook(content string, choose Chooser) (g Grid, err error) {
	checked, err := checkWorkbook(content)
	if err != nil {
		return Grid{}, err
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
		g, err = w.choose(choose)
		return err
	})
	if _, refused := apperr.From(err); err != nil && !refused {
		return Grid{}, errTruncated("xlsx")
	}
	return g, err
}

func (w *workbook) choose(choose Chooser) (Grid, error) {
	sheets := w.GetSheetList()
	if len(sheets) > maxSheets {
		return Grid{}, tooManySheets()
	}
	parts := make([]Part, len(sheets))
	for i, name := range sheets {
		parts[i] = Part{Name: name, Hidden: w.isHidden(name), Open: func() (Grid, error) { return w.grid(name) }}
	}
	chosen, g, err := choose(parts)
	if unread := slices.DeleteFunc(sheets, func(name string) bool { return name == chosen }); len(unread) > 0 {
		g.Notes = append(g.Notes, i18n.M("sheet.reading.other_sheets").With("Sheets", Quote(unread)))
	}
	return g, err
}

func (w *workbook) isHidden(sheet string) bool {
	visible, err := w.GetSheetVisible(sheet)
	return err == nil && !visible
}

// grid reads a sheet a row at a time. Each row has its number in the sheet as its line.
func (w *workbook) grid(sheet string) (Grid, error) {
	rows, err := w.Rows(sheet)
	if err != nil {
		return Grid{}, err
	}
	defer rows.Close()
	var table recordBuffer
	width := 0
	for line := 1; rows.Next(); line++ {
		cells, err := rows.Columns()
		if err != nil {
			return Grid{}, err
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" { // formulas with no value
			cells = cells[:len(cells)-1]
		}
		if err := w.add(&table, line, cells); err != nil {
			return Grid{}, err
		}
		width = max(width, len(cells))
	}
	format := i18n.M("sheet.reading.xlsx").With("Sheet", text.Quote(sheet))
	return Grid{Records: widened(table.all, width), Format: format}, rows.Error()
}

// widened fills up the records that may be the header, as saving them as CSV would, so that a note beside the table has a column.
func widened(records iter.Seq[Record], width int) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		count := 0
		for r := range records {
			if count++; count <= headRecords {
				r.Cells = slices.Concat(r.Cells, make([]string, width-len(r.Cells)))
			}
			if !yield(r) {
				return
			}
		}
	}
}

func (w *workbook) add(table *recordBuffer, line int, cells []string) error {
	if len(cells) > MaxColumns {
		return ErrTooWide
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
