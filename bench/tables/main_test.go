package main

import (
	"strings"
	"testing"
)

func TestCarePaysAndNothingDominates(t *testing.T) {
	var figures strings.Builder
	if err := report(&figures, 60); err != nil {
		t.Errorf("%v\n%s", err, &figures)
	}
}
