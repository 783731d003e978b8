package score_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/score"
)

func checkParser(t *testing.T, parse func(string) (score.Score, error), read map[string]score.Score, refused map[string][]string) {
	t.Helper()
	for text, want := range read {
		if got, err := parse(text); got != want || err != nil {
			t.Errorf("%q gives %d, %v; want %d", text, got, err, want)
		}
	}
	for code, texts := range refused {
		for _, text := range texts {
			if _, err := parse(text); apperr.Code(err) != code {
				t.Errorf("%q gives %v; want %s", text, err, code)
			}
		}
	}
}

func TestParse(t *testing.T) {
	checkParser(t, score.Parse, map[string]score.Score{
		"0": 0, "-0": 0, "0e99": 0, " 12 ": 12000, "+3": 3000, "-7.25": -7250, ".5": 500, "5.": 5000, "0.001": 1,
		"007": 7000, "1.50000": 1500, "1e3": 1_000_000, "1.5E2": 150_000, "1200e-5": 12, "1e+12": score.Max,
		"-1000000000000": -score.Max, "999999999999.999": score.Max - 1,
	}, map[string][]string{
		"score_invalid": {"", ".", "-", "--1", "-+1", "1,5", "1.2.3",
			"1e", "e3", "NaN", "Inf", "0x10", "1_0", "٣", "1e99999999999x"},
		"score_too_precise": {"0.0001", "1e-4", "1e-99999999999999999999"},
		"score_too_large":   {"1000000000000.001", "1e13", "1e99999999999999999999", "-9223372036854775808"},
	})
}

func TestWhatTheSitePrintsIsReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		want := score.Score(random.Int64N(int64(score.Max))>>random.IntN(50)) * score.Score(1-2*random.IntN(2))
		for _, l := range i18n.Languages() {
			for _, printed := range []string{l.Number(want.Float(), want.Decimals()), want.Typed(l)} {
				if got, err := score.ParseTyped(l, printed); err != nil || got != want {
					t.Fatalf("%s reads %q as %s, %v", l, printed, got, err)
				}
			}
			if got, err := score.ParseTypedTime(l, max(want, -want).Clock()); err != nil || got != max(want, -want) {
				t.Fatalf("%s reads the time %s as %s, %v", l, want.Clock(), got, err)
			}
		}
	}
}

func TestSecondsThatMayBeThousandsAreAskedAbout(t *testing.T) {
	english := func(typed string) (score.Score, error) { return score.ParseTypedTime(i18n.English, typed) }
	checkParser(t, english, map[string]score.Score{"12,5": 12500, "12.500": 12500, "1:12,500": 72500},
		map[string][]string{"number_ambiguous": {"12,500"}})
}

func TestParseTime(t *testing.T) {
	checkParser(t, score.ParseTime, map[string]score.Score{
		"1:23.456": 83456, "83.456": 83456, "1:23,456": 83456, "1:02:03.5": 3723500, "90:00": 5400000,
		"1h02m": 3720000, "1m23.4s": 83400, "1H 2min 3s": 3723000, "90s": 90000, "0": 0,
	}, map[string][]string{
		"time_invalid":      {"", "-1", "1:60", "1:60:00", "1h60m", "1:2:3:4", "1.5:00", ":30", "1m2h", "soon"},
		"score_too_precise": {"1:23.4567"},
		"score_too_large":   {"999999999999h"},
	})
}

func TestRefusalQuotesOnlyTheStart(t *testing.T) {
	_, err := score.Parse(strings.Repeat("é", 10_000))
	if text := err.Error(); len(text) > 200 || !strings.Contains(text, "é…") {
		t.Errorf("got %s", text)
	}
}

func TestWriting(t *testing.T) {
	for _, c := range []struct {
		score          score.Score
		decimal, clock string
		decimals       int
	}{
		{0, "0", "0.000", 0},
		{-500, "-0.5", "-0.500", 1},
		{59850, "59.85", "59.850", 2},
		{83456, "83.456", "1:23.456", 3},
		{3720000, "3720", "1:02:00.000", 0},
	} {
		if s := c.score; s.String() != c.decimal || s.Clock() != c.clock || s.Decimals() != c.decimals {
			t.Errorf("got %s, %s, %d; want %v", s, s.Clock(), s.Decimals(), c)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		s := score.Score(random.Int64N(int64(score.Max)) >> random.IntN(50))
		checkParser(t, score.Parse, map[string]score.Score{s.String(): s, (-s).String(): -s}, nil)
		checkParser(t, score.ParseTime, map[string]score.Score{s.Clock(): s}, nil)
	}
}

func TestAddStopsAtTheLimit(t *testing.T) {
	if total, err := (score.Max - 1).Add(1); total != score.Max || err != nil {
		t.Errorf("got %s, %v", total, err)
	}
	for _, pair := range [][2]score.Score{{score.Max, 1}, {-score.Max, -1}, {math.MaxInt64, math.MaxInt64}} {
		if _, err := pair[0].Add(pair[1]); apperr.Code(err) != "score_total_too_large" {
			t.Errorf("%v gives %v", pair, err)
		}
	}
}

func TestJSON(t *testing.T) {
	decode := func(text string) (s score.Score, err error) {
		err = json.Unmarshal([]byte(text), &s)
		return s, err
	}
	checkParser(t, decode, map[string]score.Score{`0.1`: 100, `1e2`: 100_000, `"-2.5"`: -2500, `"1:23.456"`: 83456, `null`: 0},
		map[string][]string{"score_invalid": {`true`, `"1,234"`, `[1]`}, "time_invalid": {`"1:99"`}})
	if text, err := json.Marshal([]score.Score{100, -3000}); string(text) != "[0.1,-3]" || err != nil {
		t.Errorf("got %s, %v", text, err)
	}
}
