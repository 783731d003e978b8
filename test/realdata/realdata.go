// Package realdata finds the real results and published figures that tests
// check the program against. They are kept outside the repository.
package realdata

import (
	"os"
	"path/filepath"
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
