package bew

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/placar/placar/internal/platform/apperr"
)

const (
	strongest = "INS000H12C1REEPS1S2I115151545"
	modest    = "CUR001F03G2ETFER3000002011502"
)

func TestIDsParseAndRoundTrip(t *testing.T) {
	for spelling, want := range map[string]ID{
		strongest: {Insane, Psytal, Either, Red, 1, [2]Type{
			King, Sword,
		}, Skills{Sovereign, UnderPressure, Immunity}, Stats{15, 15, 15, 45}},
		modest: {Curious, Miuxo, Female, Blue, 2, [2]Type{Star, Beast}, Skills{Reproduce}, Stats{2, 1, 15, 2}},
		// Rounded down once: neither 6 attack nor 12 resistance is a rank by itself.
		"ALE002M01A0MUMU00000006000012": {Cheerful, Lebrim, Male, Black, 0, [2]Type{Music, Music}, Skills{}, Stats{6, 0, 0, 12}},
	} {
		var got ID
		if err := json.Unmarshal([]byte(`"`+spelling+`"`), &got); err != nil || got != want || got.String() != spelling {
			t.Errorf("%s: got %#v, %v", spelling, got, err)
		}
	}
}

func TestAMalformedIDNamesItsField(t *testing.T) {
	for _, c := range []struct {
		at         int
		put, names string
	}{
		{0, "cur", "personality"}, {3, "012", "race"}, {3, "+01", "race"}, {6, "Z", "sex"}, {7, "04", "rank"}, {7, "xx", "rank"},
		{9, "I", "colour"}, {10, "4", "shade"}, {13, "ZZ", "type"},
		{15, "Z9", "skill"}, {15, "00R3", "skills"}, {17, "R3", "skills"},
		{17, "S1", "skills"}, {21, "16", "attack"}, {23, "-1", "speed"}, {25, " 1", "accuracy"}, {27, "46", "resistance"},
	} {
		_, err := Parse(modest[:c.at] + c.put + modest[c.at+len(c.put):])
		if apperr.Code(err) == "" || !strings.Contains(err.Error(), "The "+c.names+" in") {
			t.Errorf("%q at %d: %v", c.put, c.at, err)
		}
	}
	if _, err := Parse(modest + "0"); apperr.Code(err) != "bew_id_length" {
		t.Error(err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{strongest, modest, "", strings.Repeat("é", IDLength), strings.Repeat("\xff", IDLength)} {
		f.Add(seed, uint64(len(seed)))
	}
	f.Fuzz(func(t *testing.T, spelling string, seed uint64) {
		rolled := Roll(NewDice(seed))
		if again, err := Parse(rolled.String()); err != nil || again != rolled {
			t.Errorf("%s came back as %s, %v", rolled, again, err)
		}
		id, err := Parse(spelling)
		if err != nil && apperr.Code(err) == "" || err == nil && id.String() != spelling {
			t.Errorf("%q gave %s, %v", spelling, id, err)
		}
	})
}
