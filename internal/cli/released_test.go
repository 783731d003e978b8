package cli

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

// Scripts depend on these, so a line is only ever added to the file.
func TestEveryReleasedCommandAndFlagIsKept(t *testing.T) {
	file, err := os.ReadFile("testdata/released.txt")
	if err != nil {
		t.Fatal(err)
	}
	var today []string
	for _, command := range newParser(new(commands), io.Discard, io.Discard).Model.Leaves(true) {
		for _, flag := range slices.Concat(command.AllFlags(true)...) {
			today = append(today, strings.TrimSpace(command.FullPath()+" --"+flag.Name+" "+strings.Join(flag.Envs, " ")))
		}
	}
	for line := range strings.Lines(string(file)) {
		if !slices.Contains(today, strings.TrimSpace(line)) {
			t.Errorf("this is gone: %s", line)
		}
	}
	for _, line := range today {
		if !strings.Contains(string(file), line+"\n") {
			t.Errorf("add to testdata/released.txt: %s", line)
		}
	}
}
