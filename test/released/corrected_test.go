package released_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// All that a later version may do otherwise is here, and concerns v1 alone.
func (r release) isV1() bool { return filepath.Base(r.folder) == "v1" }

// reordered are the boards on which v1 ranked provisional ratings above settled ones.
// Their rows must be as they were, but for what follows from the order.
func (r release) reordered() []string {
	if !r.isV1() {
		return nil
	}
	return []string{"property", "pingue-pongue"}
}

// withoutOrder takes out of an answer what was wrong in it.
func (r release) withoutOrder(t *testing.T, path string, answer json.RawMessage) any {
	decoded := decode(t, answer)
	if !slices.ContainsFunc(r.reordered(), func(slug string) bool { return strings.HasSuffix(path, slug+"/standings") }) {
		return decoded
	}
	rows := decoded.(map[string]any)["standings"].([]any)
	for _, row := range rows {
		for _, field := range []string{"position", "medal", "provisional"} {
			delete(row.(map[string]any), field)
		}
	}
	name := func(row any) string { return fmt.Sprint(row.(map[string]any)["name"]) }
	slices.SortFunc(rows, func(a, b any) int { return cmp.Compare(name(a), name(b)) })
	return decoded
}

// withoutPositions is withoutOrder for the rows of an archive's boards.
func (r release) withoutPositions(rows []string) (kept []string) {
	for _, row := range rows {
		if parts := strings.SplitN(row, " ", 3); slices.Contains(r.reordered(), parts[0]) {
			row = parts[0] + " " + parts[2]
		}
		kept = append(kept, row)
	}
	return slices.Sorted(slices.Values(kept))
}

// description is that of the release's API, with the values that its lists have gained since.
func (r release) description(t *testing.T) []byte {
	description := r.read(t, descriptionFile)
	if !r.isV1() {
		return description
	}
	return withNewGames(withDevices(withScoring(withReferees(withEveryNoPayReason(description)))))
}

// withEveryNoPayReason adds to a description the value of "barred" that v1 sent and did not list.
func withEveryNoPayReason(description []byte) []byte {
	return bytes.ReplaceAll(description, []byte(`"account_too_new"`), []byte(`"account_too_new","not_in_server"`))
}

// withReferees adds a role that an app meets only once an admin has given it.
func withReferees(description []byte) []byte {
	return regexp.MustCompile(`"member",(\s*"moderator")`).ReplaceAll(description, []byte(`"member","referee",$1`))
}

// withScoring adds two types of board and a reason for no XP, which an app meets only once someone has made such a
// board or reported a forfeit.
func withScoring(description []byte) []byte {
	description = regexp.MustCompile(`"time",(\s*"image")`).ReplaceAll(description, []byte(`"time","race","coop",$1`))
	return bytes.ReplaceAll(description, []byte(`"xp_off"`), []byte(`"xp_off","forfeit"`))
}

// withDevices adds a reason for no XP that an app meets only once a board trusts devices.
func withDevices(description []byte) []byte {
	return bytes.ReplaceAll(description, []byte(`"xp_off"`), []byte(`"xp_off","device"`))
}

// withNewGames adds the kinds of battle and the mode of table that came with the journey, cups and the daily run.
func withNewGames(description []byte) []byte {
	description = regexp.MustCompile(`"arena",(\s*"practice")`).ReplaceAll(description, []byte(`"arena","journey","cup",$1`))
	description = regexp.MustCompile(`"short",(\s*"teams")`).ReplaceAll(description, []byte(`"short","daily",$1`))
	// Nobody can report a daily run.
	return regexp.MustCompile(`(never changes who won[^]]*)"daily",`).ReplaceAll(description, []byte(`$1`))
}
