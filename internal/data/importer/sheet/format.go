package sheet

import (
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"github.com/placar/placar/internal/platform/apperr"
)

const (
	zipMark = "PK\x03\x04"
	// officeMark starts both an xls file and a workbook with a password, which has lockedStream.
	officeMark   = "\xd0\xcf\x11\xe0"
	lockedStream = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e"
)

var (
	jsonStart = regexp.MustCompile(`^\s*(\[\s*([{\[\]]|$)|\{\s*("|\}|$))`)
	// preamble is a code fence or comments, as on JSON that was pasted from somewhere.
	preamble = regexp.MustCompile("^(?:\\s*(?:```|//).*\n)*")
	pgnStart = regexp.MustCompile(`^(\s*[%;].*\n)*\s*\[\w+\s+"`)
)

// open knows a file's format by its content, whatever its name, and gives its grid.
func open(file io.Reader, o Options) (grid, error) {
	raw, err := readWhole(file)
	switch {
	case err != nil:
		return grid{}, err
	case strings.HasPrefix(raw, zipMark):
		return fromWorkbook(raw, o)
	case strings.HasPrefix(raw, officeMark) && strings.Contains(raw, lockedStream):
		return grid{}, apperr.Malformed("sheet_locked")
	}
	content, encoding, err := decode(raw)
	lead := preamble.FindString(sniff(content))
	switch {
	case err != nil:
		return grid{}, err
	case jsonStart.MatchString(sniff(content[len(lead):])):
		return fromJSON(strings.Repeat("\n", strings.Count(lead, "\n")) + strings.TrimRight(content[len(lead):], "` \r\n"))
	case pgnStart.MatchString(sniff(content)):
		return fromPGN(content, encoding)
	}
	return delimited(content, encoding), nil
}

// readWhole reads a whole file. One on disk is refused unread if it is too large.
func readWhole(file io.Reader) (string, error) {
	var raw strings.Builder
	if onDisk, ok := file.(fs.File); ok {
		if info, err := onDisk.Stat(); err == nil && info.Size() > MaxBytes {
			return "", tooLarge()
		} else if err == nil {
			raw.Grow(int(info.Size()))
		}
	}
	if _, err := io.Copy(&raw, io.LimitReader(file, MaxBytes+1)); err != nil {
		return "", fmt.Errorf("read the file: %w", err)
	}
	if raw.Len() > MaxBytes {
		return "", tooLarge()
	}
	return raw.String(), nil
}

func tooLarge() error { return apperr.TooLarge("sheet_too_large").Int("Limit", MaxBytes>>20) }

func tooWide() error { return apperr.TooLarge("sheet_too_many_columns").Int("Limit", MaxColumns) }

func unsupported(format string) error {
	return apperr.Malformed("sheet_format_unsupported").With("Format", format)
}

func cutShort(format string) error { return apperr.Malformed("sheet_truncated").With("Format", format) }
