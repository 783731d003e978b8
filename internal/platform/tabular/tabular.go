// Package tabular writes a table as CSV, JSON or xlsx, a row at a time. Its text
// is never run as a formula, and is what the importer reads back.
package tabular

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"io"

	"github.com/xuri/excelize/v2"

	"github.com/placar/placar/internal/platform/apperr"
)

// A Format is also its files' extension.
type Format string

// The formats.
const (
	CSV  Format = "csv"
	XLSX Format = "xlsx"
	JSON Format = "json"
)

// Formats lists the formats.
func Formats() []Format { return []Format{CSV, XLSX, JSON} }

// Check refuses a format that does not exist.
func (f Format) Check() error { return apperr.CheckChoice("format", f, Formats()...) }

// MediaType is what a file of the format is served as.
func (f Format) MediaType() string {
	switch f {
	case XLSX:
		return "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	case JSON:
		return "application/json"
	default:
		return "text/csv; charset=utf-8"
	}
}

// A Kind says how the cells of a column are spelled. An empty cell has no value.
type Kind int

// The kinds.
const (
	Text    Kind = iota
	Number       // as JSON spells one
	Boolean      // true or false
)

// A Column has a name that is the same in every language.
type Column struct {
	Name string
	Kind Kind
}

// An encoder is one format.
type encoder interface {
	row(cells []string) error
	close() error
}

// A Writer writes a table, which is whole once it is closed. It keeps its first
// error for Close, and writes nothing after it.
type Writer struct {
	encoder  encoder
	buffered *bufio.Writer
	// deleteFiles is nil for a format that keeps none.
	deleteFiles func() error
	err         error
}

// NewWriter starts a table. The name is that of a workbook's sheet.
func NewWriter(out io.Writer, f Format, name string, columns []Column) *Writer {
	w := &Writer{buffered: bufio.NewWriterSize(out, 1<<16)}
	switch f {
	case XLSX:
		book, file := &workbook{columns: columns}, excelize.NewFile()
		w.encoder, w.deleteFiles, w.err = book, file.Close, book.start(file, w.buffered, name)
	case JSON:
		w.encoder = &objects{out: w.buffered, columns: columns}
	default:
		records := delimited{csv.NewWriter(w.buffered), columns}
		w.encoder, w.err = records, records.Write(names(columns))
	}
	return w
}

func names(columns []Column) (names []string) {
	for _, c := range columns {
		names = append(names, c.Name)
	}
	return names
}

// Row writes a cell for each column, and may change the slice.
func (w *Writer) Row(cells ...string) {
	if w.err == nil {
		w.err = w.encoder.row(cells)
	}
}

// Close ends the table.
func (w *Writer) Close() error {
	defer w.Discard()
	if w.err != nil {
		return w.err
	}
	if err := w.encoder.close(); err != nil {
		return err
	}
	return w.buffered.Flush()
}

// Discard deletes the temporary files of a table that will not be closed.
func (w *Writer) Discard() {
	if w.deleteFiles != nil {
		_ = w.deleteFiles() // at worst a file is left in the temporary folder
	}
}

type delimited struct {
	*csv.Writer
	columns []Column
}

func (d delimited) row(cells []string) error {
	for i, c := range d.columns {
		if c.Kind == Text {
			cells[i] = guard(cells[i])
		}
	}
	return d.Write(cells)
}

func (d delimited) close() error {
	d.Flush()
	return d.Error()
}

// objects is a JSON array, with an object on each line.
type objects struct {
	out     io.Writer
	columns []Column
	started bool
}

func (o *objects) row(cells []string) error {
	line := []byte(",\n{")
	if !o.started {
		o.started, line[0] = true, '['
	}
	for i, c := range o.columns {
		value := []byte(cmp.Or(cells[i], "null"))
		if c.Kind == Text {
			value, _ = json.Marshal(keepGuard(cells[i])) //nolint:errchkjson // any string can be encoded
		}
		line = append(append(append(line, `"`+c.Name+`":`...), value...), ',')
	}
	line[len(line)-1] = '}'
	_, err := o.out.Write(line)
	return err
}

func (o *objects) close() error {
	end := "[]\n"
	if o.started {
		end = "\n]\n"
	}
	_, err := io.WriteString(o.out, end)
	return err
}
