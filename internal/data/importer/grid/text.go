package grid

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/placar/placar/internal/platform/apperr"
)

const byteOrderMark = "\uFEFF"

// decode gives the file's text, and the name of the encoding that it was in.
//
// No library chooses rightly among these three: x/net/html/charset and mimetype look only at the start of a file,
// and the ports of chardet misread short ones.
func decode(raw string) (content, encoding string, err error) {
	content, encoding = raw, "UTF-8"
	if order, ok := utf16Order(startOf(content)); ok {
		encoding = "UTF-16"
		if content, err = unicode.UTF16(order, unicode.UseBOM).NewDecoder().String(content); err != nil {
			return "", "", apperr.Malformed("sheet_not_text")
		}
	}
	content = strings.TrimPrefix(content, byteOrderMark)
	if !utf8.ValidString(content) {
		return fromWindows1252(content), "Windows-1252", nil
	}
	return content, encoding, nil
}

// utf16Order knows UTF-16 by its mark, or by the zero beside each Latin letter.
func utf16Order(start string) (order unicode.Endianness, ok bool) {
	var zeros [2]int
	for i := range len(start) {
		if start[i] == 0 {
			zeros[i%2]++
		}
	}
	switch many := len(start) / 4; {
	case strings.HasPrefix(start, "\xff\xfe"), zeros[1] > many && zeros[0] < many/4:
		return unicode.LittleEndian, true
	case strings.HasPrefix(start, "\xfe\xff"), zeros[0] > many && zeros[1] < many/4:
		return unicode.BigEndian, true
	}
	return order, false
}

// fromWindows1252 keeps whatever is valid UTF-8, because a file that was added
// to on two systems has both.
func fromWindows1252(content string) string {
	var decoded strings.Builder
	decoded.Grow(len(content))
	for content != "" {
		r, size := utf8.DecodeRuneInString(content)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(content[0])
		}
		decoded.WriteRune(r)
		content = content[size:]
	}
	return decoded.String()
}
