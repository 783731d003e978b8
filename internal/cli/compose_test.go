package cli

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestComposePassesEveryVariableOfServe(t *testing.T) {
	file, err := os.ReadFile("../../deploy/compose.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var missing []string
	variables := 0
	for _, command := range newParser(new(commands), io.Discard, io.Discard).Model.Leaves(true) {
		for _, flag := range slices.Concat(command.AllFlags(true)...) {
			if command.Name != "serve" || len(flag.Envs) == 0 {
				continue
			}
			variables++
			if !strings.Contains(string(file), "\n      "+flag.Envs[0]+":") {
				missing = append(missing, flag.Envs[0])
			}
		}
	}
	if variables == 0 || len(missing) > 0 {
		t.Errorf("of %d variables, deploy/compose.yaml lacks %v", variables, missing)
	}
}
