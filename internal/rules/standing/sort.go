package standing

import (
	"cmp"

	"github.com/placar/placar/internal/platform/i18n"
)

// A Sort is another order for a rating board. The empty one is ByValue.
type Sort string

// The sorts.
const (
	ByValue   Sort = "value" // the rating, or in a span the rating gained
	ByPeak    Sort = "peak"
	ByWins    Sort = "wins"
	ByWinRate Sort = "win_rate"
	ByStreak  Sort = "streak"
	ByPlayed  Sort = "played"
)

// Sorts lists the sorts, the default first.
func Sorts() []Sort { return []Sort{ByValue, ByPeak, ByWins, ByWinRate, ByStreak, ByPlayed} }

// Name gives the name of what it orders by.
func (s Sort) Name() i18n.Message { return i18n.M("board.sort." + string(cmp.Or(s, ByValue))) }

// Key is what it orders a tally by. That of ByValue is the gain: whole ratings are ordered by Rules.Key.
func (s Sort) Key(t Tally) Key {
	switch s {
	case ByPeak:
		if t.PeakSettled {
			return Key{1, fixed(t.Peak)}
		}
		return Key{0, fixed(t.Peak)}
	case ByWins:
		return Key{int64(t.Won)}
	case ByWinRate:
		return Key{fixed(t.WinRate())}
	case ByStreak:
		return Key{int64(t.Streak)}
	case ByPlayed:
		return Key{int64(t.Played)}
	default:
		return Key{fixed(t.Gain)}
	}
}

// WinRate is the share of the results played that were won.
func (s State) WinRate() float64 { return float64(s.Won) / float64(max(s.Played, 1)) }
