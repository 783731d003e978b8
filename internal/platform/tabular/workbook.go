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

// A workbook has one sheet, whose rows wait in a temporary file until it is closed. It holds functions of
// excelize's file and not the file, for which the linker would keep every method: some megabytes.
type workbook struct {
	setRow  func(cell string, values []any, _ ...excelize.RowOpts) error
	finish  func() error
	columns []Column
	rows    int
}

func (w *workbook) start(file *excelize.File, out io.Writer, name string) error {
	if err := file.SetSheetName(file.GetSheetName(0), name); err != nil {
		return err
	}
	sheet, err := file.NewStreamWriter(name)
	if err != nil {
		return err
	}
	w.setRow, w.finish = sheet.SetRow, func() error {
		if err := sheet.Flush(); err != nil {
			return err
		}
		return file.Write(out)
	}
	if err := sheet.SetColWidth(1, len(w.columns), columnWidth); err != nil {
		return err
	}
	header := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := sheet.SetPanes(header); err != nil {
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
	return w.setRow("A"+strconv.Itoa(w.rows), values)
}

func (w *workbook) close() error { return w.finish() }
