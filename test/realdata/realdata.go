// Package realdata finds the real results and published figures that tests
// check the program against. They are kept outside the repository.
package realdata

import (
	"bytes"
	"encoding/csv"
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

// Path is where the named file is, inside the folder that PLACAR_TEST_DATA
// names. It skips the test when that variable is unset.
func Path(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("PLACAR_TEST_DATA")
	if folder == "" {
		t.Skipf("set PLACAR_TEST_DATA to the folder that holds %s", name)
	}
	return filepath.Join(folder, filepath.FromSlash(name))
}

// A Record is a row of a CSV file, by header.
type Record map[string]string

// Number reads a cell.
func (r Record) Number(t testing.TB, header string) float64 {
	t.Helper()
	number, err := strconv.ParseFloat(r[header], 64)
	if err != nil {
		t.Fatal(err)
	}
	return number
}

// Records reads the named CSV file.
func Records(t testing.TB, name string) (records []Record) {
	t.Helper()
	file, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		r := Record{}
		for i, header := range rows[0] {
			r[header] = row[i]
		}
		records = append(records, r)
	}
	return records
}
