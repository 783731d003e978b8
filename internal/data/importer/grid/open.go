package grid

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/placar/placar/internal/platform/apperr"
)

const (
	// startBytes is how much of a file is looked at to tell its format.
	startBytes = 4096
	// lockedStream is in a workbook with a password, which is otherwise stored as an xls file is.
	lockedStream = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e"
)

var (
	jsonStart = regexp.MustCompile(`^\s*(\[\s*([{\[\]]|$)|\{\s*("|\}|$))`)
	// preamble is a code fence or comments, as on JSON that was pasted from somewhere.
	preamble   = regexp.MustCompile("^(?:\\s*(?:```|//).*\n)*")
	colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")
	pgnStart   = regexp.MustCompile(`^(\s*[%;].*\n)*\s*\[\w+\s+"`)
)

// Open gives the grid of a file's content. It asks choose only if there may be several.
func Open(raw string, choose Chooser) (Grid, error) {
	switch types := mediaTypes(raw); {
	case types["application/zip"]:
		return fromWorkbook(raw, choose)
	case types["application/x-ole-storage"] && strings.Contains(raw, lockedStream):
		return Grid{}, apperr.Malformed("sheet_locked")
	case types["application/x-ole-storage"]:
		return Grid{}, unsupported("xls")
	case types["application/gzip"]:
		return Grid{}, unsupported("gzip")
	case types["application/pdf"]:
		return Grid{}, unsupported("PDF")
	}
	content, encoding, err := decode(raw)
	if err != nil {
		return Grid{}, err
	}
	return fromText(content, encoding, choose)
}

func fromText(content, encoding string, choose Chooser) (Grid, error) {
	if types := mediaTypes(content); types["text/html"] || types["text/xml"] {
		return Grid{}, unsupported("HTML/XML")
	}
	if isBinary(startOf(content)) {
		return Grid{}, apperr.Malformed("sheet_not_text")
	}
	content = strings.ReplaceAll(content, "\x00", "") // which some exports pad their cells with
	lead := preamble.FindString(startOf(content))
	switch body := content[len(lead):]; {
	case jsonStart.MatchString(startOf(body)):
		return fromJSON(strings.Repeat("\n", strings.Count(lead, "\n"))+strings.TrimRight(body, "` \r\n"), choose)
	case pgnStart.MatchString(startOf(content)):
		return fromPGN(content, encoding)
	}
	if strings.Contains(content, "\x1b") { // as in what a program printed
		content = colourCode.ReplaceAllString(content, "")
	}
	return delimited(content, encoding), nil
}

func startOf(content string) string { return content[:min(len(content), startBytes)] }

// mediaTypes is the set of a file's type and those that it is a kind of, as an xlsx file is a zip.
func mediaTypes(content string) map[string]bool {
	types := map[string]bool{}
	for kind := mimetype.Detect([]byte(startOf(content))); kind != nil; kind = kind.Parent() {
		name, _, _ := strings.Cut(kind.String(), ";")
		types[name] = true
	}
	return types
}

// isBinary allows the few control characters that exports have. For mimetype, one makes a file binary.
func isBinary(start string) bool {
	controls := 0
	for _, r := range start {
		if r < ' ' && !strings.ContainsRune("\t\r\n\x1b", r) {
			controls++
		}
	}
	return controls > 2+len(start)/25
}

// ReadWhole reads a whole file. One on disk is refused unread if it is too large.
func ReadWhole(file io.Reader) (string, error) {
	var raw strings.Builder
	if onDisk, ok := file.(fs.File); ok {
		if info, err := onDisk.Stat(); err == nil && info.Size() > MaxBytes {
			return "", errTooLarge
		} else if err == nil {
			raw.Grow(int(info.Size()))
		}
	}
	if inMemory, ok := file.(*bytes.Reader); ok {
		raw.Grow(inMemory.Len())
	}
	if _, err := io.Copy(&raw, io.LimitReader(file, MaxBytes+1)); err != nil {
		return "", fmt.Errorf("read the file: %w", err)
	}
	if raw.Len() > MaxBytes {
		return "", errTooLarge
	}
	return raw.String(), nil
}

func unsupported(format string) error {
	return apperr.Malformed("sheet_format_unsupported").With("Format", format)
}

func errTruncated(format string) error {
	return apperr.Malformed("sheet_truncated").With("Format", format)
}
