package grid

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/data/importer/notation"
	"github.com/placar/placar/internal/platform/apperr"
)

// The limits of a workbook's shape. excelize holds a whole row, and all but the sheets and their strings, in
// memory, whatever their size; and it takes broken XML for the end of a sheet. So a file is checked first.
const (
	// No stretch of a workbook may expand to over maxExpansion times its size plus expansionSlack, as XML or as a table.
	maxExpansion   = 100
	expansionSlack = 4 << 20

	// maxParts bounds the archive's directory, which package zip reads whole.
	maxParts       = 10_000
	maxRowBytes    = 1 << 20
	maxStringBytes = 64 << 10
	maxStrings     = 2_000_000
	// These are for the styles and the list of sheets.
	maxOtherElements = 250_000
	maxOtherBytes    = 16 << 20

	maxXMLDepth = 32
)

const (
	workbookPart = "xl/workbook.xml"
	stringsPart  = "xl/sharedstrings.xml"
	// packageRelations names workbookPart as the workbook, so that no other part can be taken for it.
	packageRelations = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
		`<Relationship Id="rId1" Target="` + workbookPart + `" ` +
		`Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>`
)

// A checkedWorkbook is a temporary copy of a workbook, with only the parts that hold values and formats.
type checkedWorkbook struct {
	folder, path string
	found        *cellFormats
}

func (w checkedWorkbook) remove() { _ = os.RemoveAll(w.folder) }

func checkWorkbook(content string) (checkedWorkbook, error) {
	w := checkedWorkbook{found: &cellFormats{numbersAsText: map[string]bool{}}}
	size := newExpansion(content)
	parts, err := neededParts(content, size)
	if err != nil {
		return w, err
	}
	check := partCheck{found: w.found, size: size}
	for _, part := range parts {
		if err := check.run(part); err != nil {
			return w, err
		}
	}
	if w.folder, err = os.MkdirTemp("", "placar-import-"); err != nil {
		return w, err
	}
	w.path = filepath.Join(w.folder, "workbook.xlsx")
	if err := copyParts(w.path, parts); err != nil {
		w.remove()
		return w, err
	}
	return w, nil
}

// neededParts goes by the sizes that the archive declares, past which package zip reads nothing.
// The shared strings come first, since a sheet is measured by them.
func neededParts(content string, reader io.ReaderAt) (needed []*zip.File, err error) {
	const directoryEntry = "PK\x01\x02"
	if strings.Count(content, directoryEntry) > maxParts {
		return nil, tooComplex()
	}
	archive, err := zip.NewReader(reader, int64(len(content)))
	if err != nil {
		return nil, errTruncated("xlsx")
	}
	var unpacked, other uint64
	sheets := 0
	for _, part := range archive.File {
		size := min(part.UncompressedSize64, MaxBytes+1)
		switch {
		case part.Flags&1 != 0:
			return nil, apperr.Malformed("sheet_locked")
		case part.Name == "content.xml":
			return nil, unsupported("ods")
		case strings.EqualFold(part.Name, stringsPart):
			needed = slices.Insert(needed, 0, part)
		case isSheetPart(part.Name):
			needed, sheets = append(needed, part), sheets+1
		case isOtherPart(part.Name):
			needed, other = append(needed, part), other+size
		default:
			continue
		}
		unpacked += size
	}
	switch {
	case !slices.ContainsFunc(needed, func(part *zip.File) bool { return part.Name == workbookPart }):
		return nil, unsupported("zip")
	case unpacked > MaxBytes:
		return nil, errTooLarge
	case sheets > maxSheets:
		return nil, tooManySheets()
	case other > maxOtherBytes:
		return nil, tooComplex()
	default:
		return needed, nil
	}
}

func isOtherPart(part string) bool {
	return part == workbookPart || part == "xl/_rels/workbook.xml.rels" || part == "xl/styles.xml"
}

func isSheetPart(part string) bool {
	folder := path.Dir(part)
	return path.Ext(part) == ".xml" && (folder == "xl/worksheets" || folder == "xl/chartsheets")
}

func copyParts(destination string, parts []*zip.File) error {
	file, err := os.Create(destination)
	if err != nil {
		return err
	}
	defer file.Close()
	archive := zip.NewWriter(file)
	relations, err := archive.Create("_rels/.rels")
	if err != nil {
		return err
	}
	if _, err := io.WriteString(relations, packageRelations); err != nil {
		return err
	}
	for _, part := range parts {
		if err := archive.Copy(part); err != nil {
			return err
		}
	}
	return archive.Close()
}

// A partCheck goes through the XML of a workbook's parts, and refuses what is broken or past a limit.
type partCheck struct {
	found                  *cellFormats
	strings, otherElements int
	size                   *expansion

	// input is given more to read at the start of each row or string, and so ends inside one that is too long.
	input io.LimitedReader
	// depth is that of the present element, the root being at 1.
	depth       int
	row, values int
	inText      bool
}

func (c *partCheck) run(part *zip.File) error {
	file, err := part.Open()
	if err != nil {
		return errTruncated("xlsx")
	}
	defer file.Close()
	c.input, c.row, c.values = io.LimitedReader{R: unpackedPart{file, c.size}, N: maxRowBytes}, 0, 0
	table := tableSize{expansion: c.size}
	for decoder := xml.NewDecoder(&c.input); ; {
		token, err := decoder.Token()
		switch {
		case c.size.exceeded:
			return expandsTooFar()
		case err != nil && c.input.N == 0:
			return tooComplex()
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return errTruncated("xlsx")
		}
		if err := c.visit(part.Name, token); err != nil {
			return err
		}
		if err := table.visit(token); err != nil {
			return err
		}
	}
}

func (c *partCheck) visit(part string, token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		c.depth++
		c.inText = token.Name.Local == "t"
		return c.enter(part, token)
	case xml.EndElement:
		c.depth--
		c.inText = false
	case xml.CharData:
		if c.inText && notation.IsAmbiguousNumber(string(token)) {
			c.found.numbersAsText[string(token)] = true
		}
	}
	return nil
}

func (c *partCheck) enter(part string, element xml.StartElement) error {
	const stringDepth, rowDepth, cellDepth = 2, 3, 4
	name, inStrings := element.Name.Local, strings.EqualFold(part, stringsPart)
	switch {
	case name == "row" && c.depth == rowDepth:
		if err := c.startRow(element); err != nil {
			return err
		}
	case name == "c" && c.depth != cellDepth, name == "si" && c.depth != stringDepth:
		return errTruncated("xlsx")
	case name == "workbookPr" && c.depth == 2 && part == workbookPart:
		c.found.from1904 = slices.ContainsFunc(element.Attr, func(a xml.Attr) bool {
			return a.Name.Local == "date1904" && (a.Value == "1" || a.Value == "true")
		})
	case name == "v" || name == "is":
		c.values++
	}
	switch {
	case inStrings && c.depth == stringDepth:
		c.strings++
		c.input.N = maxStringBytes
	case isSheetPart(part) && c.depth <= rowDepth:
		c.input.N = maxRowBytes
	case !inStrings && !isSheetPart(part):
		c.otherElements++
		c.input.N = maxStringBytes
	}
	switch {
	case c.values > MaxColumns:
		return ErrTooWide
	case c.depth > maxXMLDepth, c.strings > maxStrings, c.otherElements > maxOtherElements:
		return tooComplex()
	default:
		return nil
	}
}

// startRow refuses a row that is out of order, since excelize would join it to the one before.
func (c *partCheck) startRow(element xml.StartElement) error {
	number := c.row + 1
	if i := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == "r" }); i >= 0 {
		number, _ = strconv.Atoi(element.Attr[i].Value) // what is no number is out of order
	}
	if number <= c.row {
		return errTruncated("xlsx")
	}
	c.row, c.values = number, 0
	return nil
}

func expandsTooFar() error {
	return apperr.TooLarge("sheet_expands_too_far").Int("Limit", maxWorkbookTable>>20).Int("Times", maxExpansion)
}

func tooManySheets() error { return apperr.TooLarge("sheet_too_many_tabs").Int("Limit", maxSheets) }

func tooComplex() error {
	return apperr.TooLarge("sheet_too_complex").
		Int("Row", maxRowBytes>>10).Int("Cell", maxStringBytes>>10).Int("Texts", maxStrings).Int("Styles", maxOtherElements)
}
