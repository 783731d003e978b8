// Package dumptest rewrites backups and archives, as someone with a text editor would.
package dumptest

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"
	"testing"
)

// Lines unpacks a file, less its checksum.
func Lines(tb testing.TB, file []byte) string {
	tb.Helper()
	unpacked, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		tb.Fatal(err)
	}
	text, err := io.ReadAll(unpacked)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text[:bytes.LastIndex(text, []byte(`{"sha256"`))])
}

// Pack packs text as it is.
func Pack(text string) []byte {
	var file bytes.Buffer
	packer := gzip.NewWriter(&file)
	_, _ = io.WriteString(packer, text)
	_ = packer.Close() // a buffer takes everything
	return file.Bytes()
}

// Seal packs lines with their checksum.
func Seal(lines string) []byte {
	return Pack(lines + fmt.Sprintf(`{"sha256":"%x"}`, sha256.Sum256([]byte(lines))) + "\n")
}

// Replace changes the first place that has old, and mends the checksum.
func Replace(tb testing.TB, file []byte, old, replacement string) []byte {
	tb.Helper()
	lines := Lines(tb, file)
	if !strings.Contains(lines, old) {
		tb.Fatalf("the file has no %s", old)
	}
	return Seal(strings.Replace(lines, old, replacement, 1))
}
