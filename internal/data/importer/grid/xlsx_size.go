package grid

import (
	"encoding/xml"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// An expansion compares the bytes that are read from a workbook's file with the XML and the table that they become.
// What a stretch of the file does not use of its allowance is not kept for later, so padding a file allows it nothing.
type expansion struct {
	file io.ReaderAt
	// xmlLeft and tableLeft are the bytes that are still allowed.
	xmlLeft, tableLeft int
	exceeded           bool
	// stringSizes has the length of each shared string.
	stringSizes []int32
}

func newExpansion(content string) *expansion {
	return &expansion{file: strings.NewReader(content), xmlLeft: expansionSlack, tableLeft: expansionSlack}
}

// ReadAt reads the file, and adds to the allowances.
func (e *expansion) ReadAt(p []byte, offset int64) (int, error) {
	n, err := e.file.ReadAt(p, offset)
	e.xmlLeft = min(e.xmlLeft+maxExpansion*n, expansionSlack)
	e.tableLeft = min(e.tableLeft+maxExpansion*n, expansionSlack)
	return n, err
}

// An unpackedPart takes what is read from a part off the allowance of XML.
type unpackedPart struct {
	io.Reader
	expansion *expansion
}

func (u unpackedPart) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	if u.expansion.xmlLeft -= n; u.expansion.xmlLeft < 0 {
		u.expansion.exceeded = true
	}
	return n, err
}

// A tableSize adds up the bytes that one sheet would take as a table, without holding any of it.
// A small file can stand for a large table, by using one text many times or by leaving columns empty.
type tableSize struct {
	expansion *expansion
	total     int

	// text is the length of the present string, or of the present row's cells.
	text int
	// column is the present cell's, and width that of the row's last cell with anything in it.
	column, width int
	// value is the present cell's, if it is the number of a shared string.
	value           []byte
	shared, inValue bool
}

func (s *tableSize) visit(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		s.start(token)
	case xml.CharData:
		if s.inValue && s.shared {
			s.value = append(s.value, token...)
		} else if s.inValue {
			s.text += len(token)
		}
	case xml.EndElement:
		return s.end(token.Name.Local)
	}
	return nil
}

func (s *tableSize) start(element xml.StartElement) {
	switch element.Name.Local {
	case "row", "si":
		s.text, s.column, s.width = 0, 0, 0
	case "c":
		s.column, s.shared, s.value = s.column+1, false, s.value[:0]
		for _, a := range element.Attr {
			switch a.Name.Local {
			case "t":
				s.shared = a.Value == "s"
			case "r":
				s.column, _, _ = excelize.CellNameToCoordinates(a.Value) // excelize refuses a bad one later
			}
		}
	case "v", "t":
		s.inValue, s.width = true, max(s.width, s.column)
	case "f":
		s.width = max(s.width, s.column)
	}
}

func (s *tableSize) end(name string) error {
	e := s.expansion
	switch s.inValue = false; name {
	case "si":
		e.stringSizes = append(e.stringSizes, int32(s.text))
	case "c":
		// excelize takes what is no number for zero.
		i, _ := strconv.Atoi(strings.TrimSpace(string(s.value)))
		if len(s.value) > 0 && 0 <= i && i < len(e.stringSizes) {
			s.text += int(e.stringSizes[i])
		}
	case "row":
		s.total += s.text + s.width
		e.tableLeft -= s.text + s.width
		if s.text > maxRowBytes {
			return tooComplex()
		}
		if e.tableLeft < 0 || s.total > maxWorkbookTable {
			return expandsTooFar()
		}
	}
	return nil
}
