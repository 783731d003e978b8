package sheet

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
)

// The limits of a workbook's shape. excelize holds a whole row, and all but the sheets and their strings, in
// memory, whatever their size; and it takes broken XML for the end of a sheet. So a file is checked first.
const (
	// A workbook may unpack to maxExpansion times its size, or to leastUnpacked if that is more.
	maxExpansion  = 100
	leastUnpacked = 4 << 20

	maxRowBytes    = 1 << 20
	maxStringBytes = 64 << 10
	maxStrings     = 2_000_000
	// maxOtherElements is for the styles and the list of sheets.
	maxOtherElements = 250_000
	maxXMLDepth      = 32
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
	// limit is how many bytes it may unpack to.
	limit int
	// numbersAsText are those such as 1.234 that some cell holds as text. excelize does not say which cell.
	numbersAsText map[string]bool
}

func (w checkedWorkbook) remove() { _ = os.RemoveAll(w.folder) }

func checkWorkbook(content string) (checkedWorkbook, error) {
	w := checkedWorkbook{
		limit:         min(max(maxExpansion*len(content), leastUnpacked), MaxBytes),
		numbersAsText: map[string]bool{},
	}
	parts, err := neededParts(content, w.limit)
	if err != nil {
		return w, err
	}
	check := partCheck{numbersAsText: w.numbersAsText}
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
func neededParts(content string, limit int) (needed []*zip.File, err error) {
	archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, errTruncated("xlsx")
	}
	var unpacked uint64
	for _, part := range archive.File {
		switch {
		case part.Flags&1 != 0:
			return nil, apperr.Malformed("sheet_locked")
		case part.Name == "content.xml":
			return nil, unsupported("ods")
		case isNeeded(part.Name):
			needed, unpacked = append(needed, part), unpacked+min(part.UncompressedSize64, MaxBytes+1)
		}
	}
	switch {
	case !slices.ContainsFunc(needed, func(part *zip.File) bool { return part.Name == workbookPart }):
		return nil, unsupported("zip")
	case unpacked > MaxBytes:
		return nil, tooLarge()
	case int(unpacked) > limit:
		return nil, expandsTooFar(limit)
	default:
		return needed, nil
	}
}

func isNeeded(part string) bool {
	return isSheetPart(part) || strings.EqualFold(part, stringsPart) ||
		part == workbookPart || part == "xl/_rels/workbook.xml.rels" || part == "xl/styles.xml"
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
	numbersAsText          map[string]bool
	strings, otherElements int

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
	c.input, c.row, c.values = io.LimitedReader{R: file, N: maxRowBytes}, 0, 0
	for decoder := xml.NewDecoder(&c.input); ; {
		token, err := decoder.Token()
		switch {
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
		if c.inText && isAmbiguousNumber(string(token)) {
			c.numbersAsText[string(token)] = true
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
		return tooWide()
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
		number = atoi(element.Attr[i].Value)
	}
	if number <= c.row {
		return errTruncated("xlsx")
	}
	c.row, c.values = number, 0
	return nil
}

func expandsTooFar(limit int) error {
	return apperr.TooLarge("sheet_expands_too_far").Int("Limit", limit>>20)
}

func tooComplex() error {
	return apperr.TooLarge("sheet_too_complex").
		Int("Row", maxRowBytes>>10).Int("Cell", maxStringBytes>>10).Int("Texts", maxStrings).Int("Styles", maxOtherElements)
}
