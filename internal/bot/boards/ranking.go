package boards

import (
	"strings"
	"time"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
)

// askedRanking reads a command's options.
func askedRanking(c *command.Call) board.Ranking {
	return board.Ranking{
		Season: c.Int("season", 0), Sort: standing.Sort(c.Text("sort")),
		Period: period.Request{Period: period.Period(c.Text("period")), Ago: c.Int("ago", 0), From: c.Text("from"), To: c.Text("to")},
	}
}

// packedDate is a date without its dashes. A button's id has 100 characters, half of which a slug may take.
const packedDate = "20060102"

// packSpan writes a span for a button, so that every page of a table is of the same days: "all", or two dates with a dash between.
func packSpan(s period.Span) string {
	if !s.Bounded() {
		return string(s.Period)
	}
	from, to := s.Dates()
	return strings.ReplaceAll(from, "-", "") + "-" + strings.ReplaceAll(to, "-", "")
}

func unpackSpan(packed string) period.Request {
	from, to, dated := strings.Cut(packed, "-")
	if !dated {
		return period.Request{Period: period.Period(packed)}
	}
	unpack := func(packed string) string {
		if date, err := time.Parse(packedDate, packed); err == nil {
			return date.Format(time.DateOnly)
		}
		return packed
	}
	return period.Request{From: unpack(from), To: unpack(to)}
}
