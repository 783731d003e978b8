package standing

// A Tally is what an entrant did in some span of history, which may cross seasons.
type Tally struct {
	// State counts only the span's games. Its skill is the one that the last of them left.
	State
	// Gain is what the span's results added to a rating. Decay, a new season and a rating that was set are no part of it.
	Gain float64
	// Peak is the highest rating that one of them left. A provisional one counts only until there is a settled one.
	Peak        float64
	PeakSettled bool
}

// Count adds a game to the tally of each seat. Ratings depend on what came before
// the span, and so are taken from the steps that the game has in the whole of history.
func (r Rules) Count(game Game, tallies []*Tally, inHistory []Step) error {
	const onlySeason = 1
	states := make([]State, len(tallies))
	for i, t := range tallies {
		states[i] = t.State
	}
	steps, err := r.Play(game, onlySeason, states)
	for i, step := range steps {
		t, stored := tallies[i], inHistory[i]
		counted := step.After.Played > t.Played
		if t.State = step.After; !r.Type.Rated() {
			continue
		}
		if t.Skill, t.Reached = stored.After.Skill, game.Moment; counted {
			t.Gain += stored.After.Rating - stored.Before.Rating
			t.notePeak(!r.Provisional(stored.After))
		}
	}
	return err
}

func (t *Tally) notePeak(settled bool) {
	if t.Played == 1 || settled && !t.PeakSettled || settled == t.PeakSettled && t.Rating > t.Peak {
		t.Peak, t.PeakSettled = t.Rating, settled
	}
}
