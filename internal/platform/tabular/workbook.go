package tabular

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"

	"github.com/placar/placar/internal/platform/fault"
)

// MaxWorkbookRows is what a sheet holds, with its header.
const MaxWorkbookRows = 1 << 20

const (
	declaration = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	schemas     = "http://schemas.openxmlformats.org/"
	relations   = schemas + "officeDocument/2006/relationships"
	spreadsheet = schemas + "spreadsheetml/2006/main"
	mediaTypes  = "application/vnd.openxmlformats-"
)

func relationship(kind, target string) string {
	return `<Relationships xmlns="` + schemas + `package/2006/relationships"><Relationship Id="rId1" Type="` + relations + "/" + kind +
		`" Target="` + target + `"/></Relationships>`
}

// A workbook has one sheet, whose text is in its cells, so that nothing is kept in memory.
type workbook struct {
	archive *zip.Writer
	sheet   io.Writer
	columns []Column
	rows    int
	line    bytes.Buffer
}

func newWorkbook(out io.Writer, name string, columns []Column) (_ *workbook, err error) {
	w := &workbook{archive: zip.NewWriter(out), columns: columns}
	for _, part := range [][2]string{
		{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types">` +
			`<Default Extension="rels" ContentType="` + mediaTypes + `package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/>` +
			`<Override PartName="/xl/workbook.xml" ContentType="` + mediaTypes + `officedocument.spreadsheetml.sheet.main+xml"/>` +
			`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + mediaTypes + `officedocument.spreadsheetml.worksheet+xml"/></Types>`},
		{"_rels/.rels", relationship("officeDocument", "xl/workbook.xml")},
		{"xl/workbook.xml", `<workbook xmlns="` + spreadsheet + `" xmlns:r="` + relations + `">` +
			`<sheets><sheet name="` + name + `" sheetId="1" r:id="rId1"/></sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", relationship("worksheet", "worksheets/sheet1.xml")},
		{"xl/worksheets/sheet1.xml", `<worksheet xmlns="` + spreadsheet + `">` +
			`<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" state="frozen"/></sheetView></sheetViews>` +
			`<sheetFormatPr defaultRowHeight="15" defaultColWidth="18"/><sheetData>`},
	} {
		if w.sheet, err = w.archive.Create(part[0]); err != nil {
			return nil, err
		}
		if _, err := io.WriteString(w.sheet, declaration+part[1]); err != nil {
			return nil, err
		}
	}
	return w, w.row(names(columns))
}

// escapeLike is text that a reader would take for a character's number.
var escapeLike = regexp.MustCompile(`_(x[0-9A-Fa-f]{4})`)

// row names columns by one letter, which is enough for 26.
func (w *workbook) row(cells []string) error {
	if w.rows++; w.rows > MaxWorkbookRows {
		return fault.TooLarge("workbook_too_long").Int("Rows", MaxWorkbookRows)
	}
	w.line.Reset()
	fmt.Fprintf(&w.line, `<row r="%d">`, w.rows)
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		fmt.Fprintf(&w.line, `<c r="%c%d"`, 'A'+i, w.rows)
		switch kind := w.columns[i].Kind; {
		case kind == Text || w.rows == 1:
			w.line.WriteString(` t="inlineStr"><is><t xml:space="preserve">`)
			_ = xml.EscapeText(&w.line, []byte(escapeLike.ReplaceAllString(keepGuard(cell), "_x005F_$1"))) // a buffer takes everything
			w.line.WriteString(`</t></is></c>`)
		case kind == Number:
			w.line.WriteString(`><v>` + cell + `</v></c>`)
		case cell == "true":
			w.line.WriteString(` t="b"><v>1</v></c>`)
		default:
			w.line.WriteString(` t="b"><v>0</v></c>`)
		}
	}
	w.line.WriteString(`</row>`)
	_, err := w.line.WriteTo(w.sheet)
	return err
}

func (w *workbook) close() error {
	_, err := io.WriteString(w.sheet, `</sheetData></worksheet>`)
	return cmp.Or(err, w.archive.Close())
}
