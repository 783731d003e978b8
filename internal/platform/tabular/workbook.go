package tabular

import (
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/placar/placar/internal/platform/apperr"
)

// MaxWorkbookRows is what a sheet holds, with its header.
const MaxWorkbookRows = excelize.TotalRows

const columnWidth = 18

// A workbook has one sheet, whose rows wait in a temporary file until it is closed.
type workbook struct {
	out     io.Writer
	file    *excelize.File
	sheet   *excelize.StreamWriter
	columns []Column
	rows    int
}

func (w *workbook) start(name string) (err error) {
	if err := w.file.SetSheetName(w.file.GetSheetName(0), name); err != nil {
		return err
	}
	if w.sheet, err = w.file.NewStreamWriter(name); err != nil {
		return err
	}
	if err := w.sheet.SetColWidth(1, len(w.columns), columnWidth); err != nil {
		return err
	}
	header := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := w.sheet.SetPanes(header); err != nil {
		return err
	}
	return w.row(names(w.columns))
}

func (w *workbook) row(cells []string) (err error) {
	if w.rows++; w.rows > MaxWorkbookRows {
		return apperr.TooLarge("workbook_too_long").Int("Rows", MaxWorkbookRows)
	}
	values := make([]any, len(cells))
	for i, cell := range cells {
		switch kind := w.columns[i].Kind; {
		case cell == "":
		case kind == Text || w.rows == 1:
			values[i] = keepGuard(cell)
		case kind == Boolean:
			values[i] = cell == "true"
		default:
			if values[i], err = strconv.ParseFloat(cell, 64); err != nil {
				return err
			}
		}
	}
	return w.sheet.SetRow("A"+strconv.Itoa(w.rows), values)
}

func (w *workbook) close() error {
	if err := w.sheet.Flush(); err != nil {
		return err
	}
	return w.file.Write(w.out)
}
