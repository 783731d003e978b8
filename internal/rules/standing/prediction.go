package standing

import (
	"cmp"
	"math"
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/rating"
)

// MinComparedResults is the fewest results from which a Trial calls one system worse than another.
const MinComparedResults = 30

// A Trial plays one history under several rating settings, and has each predict every result from those before it.
// Entrants are of any type E.
type Trial[E comparable] struct {
	systems []trialSystem[E]
	results int
	// decided counts the results that had a winner.
	decided int
	// squares sums, for each two systems, the squared difference between their losses.
	squares [][]float64
}

type trialSystem[E comparable] struct {
	rules        Rules
	states       map[E]State
	loss, called float64
}

// NewTrial starts with no history.
func NewTrial[E comparable](rules Rules, settings []rating.Settings) *Trial[E] {
	t := &Trial[E]{}
	for _, rules.Rating = range settings {
		t.systems = append(t.systems, trialSystem[E]{rules: rules, states: map[E]State{}})
		t.squares = append(t.squares, make([]float64, len(settings)))
	}
	return t
}

// Play takes the next entry of history, whose seats are those of some entrants.
func (t *Trial[E]) Play(game Game, season int, entrants []E) error {
	losses, states := make([]float64, len(t.systems)), make([]State, len(entrants))
	var forecast forecast
	for i := range t.systems {
		system := &t.systems[i]

		for seat, who := range entrants {
			states[seat] = system.states[who]
		}
		steps, err := system.rules.Play(game, season, states)
		if err != nil {
			return err
		}
		for seat, who := range entrants {
			system.states[who] = steps[seat].After
		}
		forecast = system.rules.forecast(game, steps)
		losses[i], system.loss, system.called = forecast.loss, system.loss+forecast.loss, system.called+forecast.called
	}
	if forecast.predicted {
		t.count(losses, forecast.decided)
	}
	return nil
}

func (t *Trial[E]) count(losses []float64, decided bool) {
	if t.results++; decided {
		t.decided++
	}
	for i, loss := range losses {
		for j, other := range losses {
			t.squares[i][j] += (loss - other) * (loss - other)
		}
	}
}

// A forecast is how well one game was foreseen. Its figures are means over the pairs of sides.
type forecast struct {
	predicted, decided bool
	loss, called       float64
}

// leastChance keeps the loss of a certainty that failed finite.
const leastChance = 1e-15

func (r Rules) forecast(game Game, steps []Step) (f forecast) {
	if match.IsForfeit(game.Seats) {
		return f
	}
	sides := make([]rating.Side, match.Sides(game.Seats))
	for i, seat := range game.Seats {
		side := &sides[seat.Side]
		side.Skills, side.Place = append(side.Skills, steps[i].Before.Skill), seat.Place
	}
	var pairs, decided float64
	for i, first := range sides {
		for _, second := range sides[i+1:] {
			chance := r.Rating.Expected(rating.Game{Sides: []rating.Side{first, second}, Neutral: game.Neutral || i > 0})[0]
			chance = min(max(chance, leastChance), 1-leastChance)
			actual := share(cmp.Compare(second.Place, first.Place))
			pairs++
			f.loss -= actual*math.Log(chance) + (1-actual)*math.Log(1-chance)
			if first.Place != second.Place {
				decided++
				f.called += 1 - math.Abs(actual-favoured(chance))
			}
		}
	}
	return forecast{predicted: pairs > 0, decided: decided > 0, loss: f.loss / max(pairs, 1), called: f.called / max(decided, 1)}
}

// favoured is 1 for a side that is expected to win, and 0 for one that is not. Even chances count as half of each.
func favoured(chance float64) float64 {
	const roundingError = 1e-12
	if math.Abs(chance-0.5) < roundingError {
		return 0.5
	}
	return math.Round(chance)
}

// share turns a comparison into 0, ½ or 1.
func share(comparison int) float64 { return float64(comparison+1) / 2 }

// A Prediction is how well some settings foresaw a history.
type Prediction struct {
	Settings rating.Settings
	// LogLoss is the mean of −(s·ln p + (1−s)·ln(1−p)), where p was a side's chance and s is 1, ½ or 0. Lower is better.
	LogLoss float64
	// Called is the share of winners that it favoured, draws left out.
	Called float64
	// Worse says that its loss is above the best one's by more than twice the standard error of that difference.
	Worse bool
}

// Figures gives its log loss and its share of winners as people read them.
func (p Prediction) Figures(l i18n.Language) i18n.Message {
	return i18n.M("prediction.figures").With("Loss", l.Number(p.LogLoss, 4)).With("Called", l.Number(100*p.Called, 1))
}

// Results counts those that were predicted.
func (t *Trial[E]) Results() int { return t.results }

// Predictions gives the best first, and equal ones in the order given.
func (t *Trial[E]) Predictions() []Prediction {
	best := 0
	for i, system := range t.systems {
		if system.loss < t.systems[best].loss {
			best = i
		}
	}
	count, all := float64(max(t.results, 1)), make([]Prediction, len(t.systems))
	for i, system := range t.systems {
		behind := (system.loss - t.systems[best].loss) / count
		variance := max(t.squares[i][best]/count-behind*behind, 0)
		all[i] = Prediction{
			Settings: system.rules.Rating, LogLoss: system.loss / count, Called: system.called / float64(max(t.decided, 1)),
			Worse: t.results >= MinComparedResults && behind > max(2*math.Sqrt(variance/count), Precision),
		}
	}
	slices.SortStableFunc(all, func(a, b Prediction) int { return cmp.Compare(fixed(a.LogLoss), fixed(b.LogLoss)) })
	return all
}
