package matchmaking

import (
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/pickup"
)

// These are the words that the site and the bot share.

// Fullness says how many wait, and how many a game takes.
func (q QueueView) Fullness() i18n.Message {
	return i18n.M("queue.fullness").Int("Waiting", q.Waiting()).Int("Needed", q.Shape().Players())
}

// Title names the match.
func (m Match) Title() i18n.Message {
	return i18n.M("match.title").With("ID", strconv.FormatInt(int64(m.ID), 10))
}

// Prompt says what the match waits for, or how it ended.
func (m Match) Prompt() i18n.Message {
	switch {
	case m.Status == Invited:
		return i18n.M("match.prompt.invited").With("Name", m.Seats[0].Player.Name).With("Opponent", m.Seats[1].Player.Name)
	case m.WantsCaptains():
		return i18n.M("match.prompt.captains")
	case m.Status == Picking:
		return i18n.M("match.prompt.teams").With("Name", m.Side(m.Turn())[0].Player.Name)
	case m.Turn() != 0:
		return i18n.M("match.prompt.ban").Nest("Side", m.SideName(m.Turn()))
	case m.Status == Playing:
		return i18n.M("match.prompt.playing").Int("Needed", len(m.Seats)/2+1)
	default:
		return i18n.M("match.prompt." + string(m.Status))
	}
}

// Answers are the labels of Ready and of Decline.
func (m Match) Answers() (yes, no i18n.Message) {
	if m.Status == Invited {
		return i18n.M("match.accept"), i18n.M("match.call_off")
	}
	return i18n.M("match.ready"), i18n.M("match.not_ready")
}

// MapLabel is that of ChooseMap.
func (m Match) MapLabel(name string) i18n.Message {
	if m.Settings.MapChoice == MapByBans {
		return i18n.M("match.ban").With("Name", name)
	}
	return i18n.M("match.map_votes").With("Name", name).Int("Votes", m.VotesFor(name))
}

// RematchLabel is that of AskRematch.
func (m Match) RematchLabel() i18n.Message {
	willing := slices.DeleteFunc(slices.Clone(m.Seats), func(s Seat) bool { return !s.WantsRematch })
	return i18n.M("match.rematch").Int("Willing", len(willing)).Int("Players", len(m.Seats))
}

// Name is the label of a step.
func (s SubstitutionStep) Name() i18n.Message { return i18n.M("match.substitution." + string(s)) }

// SubstitutionSteps gives those that someone could take now.
func (m Match) SubstitutionSteps() (steps []SubstitutionStep) {
	if m.Status != Playing || m.Queue == 0 {
		return nil
	}
	steps = []SubstitutionStep{AskSubstitute}
	if slices.ContainsFunc(m.Seats, func(s Seat) bool { return s.Leaving }) {
		steps = append(steps, StopAsking)
	}
	if slices.ContainsFunc(m.Seats, func(s Seat) bool { return s.Leaving && s.Substitute == 0 }) {
		steps = append(steps, OfferSubstitute)
	}
	if slices.ContainsFunc(m.Seats, func(s Seat) bool { return s.Substitute != 0 }) {
		steps = append(steps, AcceptSubstitute)
	}
	return steps
}

// SubstitutionOf says how far that of a seat has come.
func (m MatchView) SubstitutionOf(s Seat) i18n.Message {
	if s.Substitute == 0 {
		return i18n.M("match.wants_substitute").With("Name", s.Player.Name)
	}
	return i18n.M("match.substitute_offered").With("Name", s.Player.Name).With("Substitute", m.Substitutes[s.Substitute].Name)
}

// SideName is that of a side's only player, or else its number.
func (m Match) SideName(side int) i18n.Message {
	if seats := m.Side(side); m.Settings.SideSize == 1 && len(seats) == 1 {
		return i18n.M("match.player").With("Name", seats[0].Player.Name)
	}
	return i18n.M("match.team").Int("Side", side)
}

// Describe says an outcome in words.
func (m Match) Describe(l i18n.Language, o pickup.Outcome) i18n.Message {
	var scores []string
	for _, s := range o.Scores {
		scores = append(scores, m.Board.ShowScore(l, s))
	}
	detail := strings.TrimRight(" "+strings.Join(scores, "–")+o.Sets+" "+o.ShootOut, " ")
	switch winner := slices.Index(o.Places, 1); {
	case o.Cancel:
		return i18n.M("match.outcome.cancel")
	case slices.Contains(o.Places[winner+1:], 1):
		return i18n.M("match.outcome.draw").With("Score", detail)
	default:
		return i18n.M("match.outcome.won").Nest("Side", m.SideName(winner+1)).With("Score", detail)
	}
}
