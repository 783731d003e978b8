package sheet

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// maxSheets is how many sheets a workbook may have.
const maxSheets = 200

// A workbook is an xlsx file, with what its sheets share.
type workbook struct {
	files    *zip.Reader
	sheets   []worksheet
	texts    []string
	styles   []style
	from1904 bool
}

type worksheet struct {
	name, path string
	hidden     bool
}

// fromWorkbook takes the sheet that was asked for, or else the only one that holds results.
func fromWorkbook(content string, o Options) (grid, error) {
	w, err := openWorkbook(content)
	if err != nil {
		return grid{}, err
	}
	if o.Sheet != "" {
		i := slices.IndexFunc(w.sheets, func(s worksheet) bool { return text.Key(s.name) == text.Key(o.Sheet) })
		if i < 0 {
			return grid{}, fault.Invalid("sheet_tab_unknown").With("Sheet", text.Quote(o.Sheet)).With("Sheets", sheetNames(w.sheets))
		}
		return w.grid(w.sheets[i])
	}
	var chosen grid
	var fitting []worksheet
	for _, s := range slices.DeleteFunc(w.sheets, func(s worksheet) bool { return s.hidden }) {
		g, err := w.grid(s)
		if err != nil {
			return g, err
		}
		_, _, err = findTable(g, o)
		if err == nil || strings.HasSuffix(fault.Code(err), "_ambiguous") {
			chosen, fitting = g, append(fitting, s)
		} else if chosen.records == nil && fault.Code(err) != "sheet_empty" {
			chosen = g // its refusal is the one to show, if no other fits
		}
	}
	switch {
	case len(fitting) > 1:
		return grid{}, fault.Invalid("sheet_tabs_ambiguous").With("Sheets", sheetNames(fitting))
	case chosen.records == nil:
		return grid{}, fault.Invalid("sheet_empty")
	}
	return chosen, nil
}

func sheetNames(sheets []worksheet) string {
	names := make([]string, len(sheets))
	for i, s := range sheets {
		names[i] = text.Quote(s.name)
	}
	return strings.Join(names, ", ")
}

// openWorkbook checks the sizes that the archive declares, past which package zip reads nothing.
func openWorkbook(content string) (*workbook, error) {
	files, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, cutShort("xlsx")
	}
	var unpacked uint64
	for _, file := range files.File {
		if file.Flags&1 != 0 {
			return nil, fault.Malformed("sheet_locked")
		}
		if unpacked += min(file.UncompressedSize64, MaxBytes+1); unpacked > MaxBytes {
			return nil, tooLarge()
		}
	}
	w := &workbook{files: files}
	switch {
	case w.has("content.xml"):
		return nil, unsupported("ods")
	case !w.has("xl/workbook.xml"):
		return nil, unsupported("zip")
	}
	return w, cmp.Or(w.readSheets(), w.readTexts(), w.readStyles())
}

func (w *workbook) has(name string) bool {
	return slices.ContainsFunc(w.files.File, func(f *zip.File) bool { return f.Name == name })
}

// scan visits the opening tags of one part of the workbook, if it has that part.
func (w *workbook) scan(part string, visit func(d *xml.Decoder, tag xml.StartElement) error) error {
	if !w.has(part) {
		return nil
	}
	file, err := w.files.Open(part)
	if err != nil {
		return cutShort("xlsx")
	}
	defer file.Close()
	for d := xml.NewDecoder(file); err == nil; {
		var token xml.Token
		if token, err = d.RawToken(); errors.Is(err, io.EOF) {
			return nil
		}
		if tag, ok := token.(xml.StartElement); ok {
			err = visit(d, tag)
		}
	}
	if _, refused := fault.From(err); refused {
		return err
	}
	return cutShort("xlsx")
}

func attribute(tag xml.StartElement, name string) string {
	for _, a := range tag.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (w *workbook) readSheets() error {
	paths := map[string]string{}
	err := w.scan("xl/_rels/workbook.xml.rels", func(_ *xml.Decoder, tag xml.StartElement) error {
		target, absolute := strings.CutPrefix(attribute(tag, "Target"), "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		paths[attribute(tag, "Id")] = target
		return nil
	})
	return cmp.Or(err, w.scan("xl/workbook.xml", func(_ *xml.Decoder, tag xml.StartElement) error {
		switch tag.Name.Local {
		case "workbookPr":
			w.from1904 = slices.Contains([]string{"1", "true"}, attribute(tag, "date1904"))
		case "sheet":
			s := worksheet{attribute(tag, "name"), paths[attribute(tag, "id")], cmp.Or(attribute(tag, "state"), "visible") != "visible"}
			if !w.has(s.path) || slices.ContainsFunc(w.sheets, func(other worksheet) bool { return other.path == s.path }) {
				return cutShort("xlsx")
			}
			if w.sheets = append(w.sheets, s); len(w.sheets) > maxSheets {
				return fault.TooLarge("sheet_too_many_tabs").Int("Limit", maxSheets)
			}
		}
		return nil
	}))
}

func (w *workbook) readTexts() error {
	return w.scan("xl/sharedStrings.xml", func(d *xml.Decoder, tag xml.StartElement) error {
		if tag.Name.Local != "si" {
			return nil
		}
		value, err := valueIn(d, "si")
		w.texts = append(w.texts, value)
		return err
	})
}

func (w *workbook) grid(s worksheet) (grid, error) {
	var rows tape
	return grid{records: rows.play, format: i18n.M("sheet.reading.xlsx").With("Sheet", text.Quote(s.name))}, w.readRows(s, &rows)
}
