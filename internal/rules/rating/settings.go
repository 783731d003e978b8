// Package rating turns results into ratings, by Elo, Glicko-2 or OpenSkill.
package rating

import (
	"cmp"
	"time"
)

// A System is a way of rating.
type System string

// The systems. The empty one is Elo.
const (
	Elo       System = "elo"
	Glicko2   System = "glicko2"
	OpenSkill System = "openskill"
)

// A Skill is what a system believes of one player. Elo uses Rating alone; for
// OpenSkill, Rating is μ and Deviation is σ.
type Skill struct{ Rating, Deviation, Volatility float64 }

// Settings are a system and its options. What is left out takes the system's
// published default. Every method but Validate expects valid settings.
type Settings struct {
	System     System   `json:"system,omitempty" enum:"elo,glicko2,openskill" doc:"The rating system; Elo by default."`
	Start      *float64 `json:"start,omitempty" doc:"A newcomer's rating: 1500 by default, or 25 for OpenSkill."`
	K          float64  `json:"k,omitempty" doc:"Elo: the most that a result moves a rating, before any margin multiplier; 32 by default."`
	Advantage  float64  `json:"advantage,omitempty" doc:"Elo: points that count for the first side, except on neutral ground."`
	Margin     bool     `json:"margin,omitempty" doc:"Elo: whether a wider margin of victory moves ratings further."`
	Decay      *Decay   `json:"decay,omitempty" doc:"Elo: points lost to inactivity."`
	Pull       *Pull    `json:"pull,omitempty" doc:"How ratings carry into a new season. Without it, they start again."`
	Deviation  float64  `json:"deviation,omitempty" doc:"Glicko-2 and OpenSkill: a newcomer's uncertainty; by default 350, or 25/3 for OpenSkill."`
	Volatility float64  `json:"volatility,omitempty" doc:"Glicko-2: how erratic a newcomer is assumed to be; 0.06 by default."`
	Tau        *float64 `json:"tau,omitempty" doc:"Glicko-2: how fast volatility changes; 0.5 by default. OpenSkill: the uncertainty added before each result; 25/300 by default, and may be 0."`
	Beta       float64  `json:"beta,omitempty" doc:"OpenSkill: how much luck the game has; 25/6 by default."`
}

// Decay costs an idle player points for each full week after a grace period.
type Decay struct {
	AfterDays     int      `json:"after_days,omitempty" doc:"Idle days that cost nothing."`
	PointsPerWeek float64  `json:"points_per_week,omitempty" doc:"Points lost for each full idle week after those days."`
	Floor         *float64 `json:"floor,omitempty" doc:"The rating at which decay stops; by default the starting rating."`
}

// A Pull moves ratings toward a mean when a season begins.
type Pull struct {
	Share float64  `json:"share,omitempty" doc:"How much of the way to go: 0 keeps ratings, and 1 is all the way."`
	Mean  *float64 `json:"mean,omitempty" doc:"The rating to move toward; by default the starting rating."`
}

// parameters are a system's numbers, with nothing left out.
type parameters struct{ start, k, deviation, volatility, tau, beta float64 }

func (s Settings) parameters() parameters {
	var published parameters
	switch s.system() {
	case Elo:
		published = parameters{start: 1500, k: 32}
	case Glicko2:
		published = parameters{start: 1500, deviation: 350, volatility: 0.06, tau: 0.5}
	case OpenSkill:
		published = parameters{start: 25, deviation: 25.0 / 3, tau: 25.0 / 300, beta: 25.0 / 6}
	}
	return parameters{
		start:      valueOr(s.Start, published.start),
		k:          cmp.Or(s.K, published.k),
		deviation:  cmp.Or(s.Deviation, published.deviation),
		volatility: cmp.Or(s.Volatility, published.volatility),
		tau:        valueOr(s.Tau, published.tau),
		beta:       cmp.Or(s.Beta, published.beta),
	}
}

func (s Settings) system() System { return cmp.Or(s.System, Elo) }

func valueOr(given *float64, fallback float64) float64 {
	if given == nil {
		return fallback
	}
	return *given
}

// Explicit is the same settings with every default of their system filled in.
func (s Settings) Explicit() Settings {
	p := s.parameters()
	s.System, s.Start = s.system(), new(p.start)
	s.K, s.Deviation, s.Volatility, s.Beta = p.k, p.deviation, p.volatility, p.beta
	if s.System != Elo {
		s.Tau = new(p.tau)
	}
	if s.Decay != nil {
		s.Decay = new(*s.Decay)
		s.Decay.Floor = new(valueOr(s.Decay.Floor, p.start))
	}
	if s.Pull != nil {
		s.Pull = new(*s.Pull)
		s.Pull.Mean = new(valueOr(s.Pull.Mean, p.start))
	}
	return s
}

// Initial is a newcomer's skill.
func (s Settings) Initial() Skill {
	p := s.parameters()
	return Skill{Rating: p.start, Deviation: p.deviation, Volatility: p.volatility}
}

// Ages reports whether idle time changes a skill.
func (s Settings) Ages() bool { return s.System == Glicko2 || s.Decay != nil }

// Idle is k, the skill after a player's last result, that long afterwards.
func (s Settings) Idle(k Skill, idle time.Duration) Skill {
	switch {
	case idle <= 0:
	case s.System == Glicko2:
		k.Deviation = widen(k, idle, s.parameters().deviation)
	case s.Decay != nil:
		k.Rating = s.Decay.apply(k.Rating, idle, s.parameters().start)
	}
	return k
}

// NewSeason is the skill with which a player begins a later season. A pull
// also gives back the same share of a newcomer's uncertainty, or a rating put
// at the mean would be too certain to leave it.
func (s Settings) NewSeason(k Skill) Skill {
	target := s.Initial()
	if s.Pull == nil {
		return target
	}
	toward := func(from, to float64) float64 { return from*(1-s.Pull.Share) + to*s.Pull.Share }
	return Skill{
		Rating:     toward(k.Rating, valueOr(s.Pull.Mean, target.Rating)),
		Deviation:  toward(k.Deviation, target.Deviation),
		Volatility: toward(k.Volatility, target.Volatility),
	}
}

// Provisional reports whether the system is still unsure of k. Elo never is.
func (s Settings) Provisional(k Skill) bool {
	switch s.System {
	case Glicko2:
		return k.Deviation >= provisionalDeviation
	case OpenSkill:
		return k.Deviation >= provisionalShare*s.parameters().deviation
	default:
		return false
	}
}

// Decimals is how many places of a rating people see.
func (s Settings) Decimals() int {
	if s.System == OpenSkill {
		return 2
	}
	return 0
}
