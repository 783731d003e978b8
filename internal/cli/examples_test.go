package cli

import (
	"io"
	"strings"
	"testing"
)

func TestEveryCommandHasAnExampleThatItAccepts(t *testing.T) {
	for example := range strings.SplitSeq(examples, "\n") {
		if _, err := newParser(new(commands), io.Discard, io.Discard).Parse(strings.Fields(example)[1:]); err != nil {
			t.Errorf("%s: %v", example, err)
		}
	}
	for _, command := range newParser(new(commands), io.Discard, io.Discard).Model.Leaves(true) {
		if !strings.Contains(command.Detail, command.FullPath()) {
			t.Errorf("%s has no example", command.FullPath())
		}
	}
}
