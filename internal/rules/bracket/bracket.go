// Package bracket works out a tournament from its draw, its rulings and its games: who plays whom,
// the tables, who goes through, and the placings. Its formats are declared in format.go.
package bracket

import (
	"slices"

	"github.com/placar/placar/internal/rules/score"
)

// An Entrant is a seed, from one.
type Entrant int

// What stands in a fixture in place of an entrant.
const (
	Unknown Entrant = 0  // an earlier fixture or stage will decide
	Nobody  Entrant = -1 // the other side has a bye
)

// Known reports whether it is someone.
func (e Entrant) Known() bool { return e > 0 }

// A Tournament is all that is stored of one. Everything else follows from it.
type Tournament struct {
	Stages []Stage
	// Entries are in order of seed.
	Entries []Entry
	Records map[Slot]Record
	// StageRecords has one for each stage.
	StageRecords []StageRecord
	// Hold keeps each later stage waiting until it is released.
	Hold       bool
	LowestWins bool
	// ForfeitScore is what a table gives the side whose opponent did not come.
	ForfeitScore score.Score
}

// An Entry is what the rules need to know of an entrant.
type Entry struct {
	// Group is from one, or zero to be placed by seed.
	Group int
	// WithdrewIn is the stage during which they withdrew, or zero.
	WithdrewIn int
	// Late marks one who entered after the start.
	Late bool
}

// A Record is what is stored of a fixture.
type Record struct {
	Sides []Entrant
	// Games are the approved ones, and Pending says that another waits for approval.
	Games   []Game
	Pending bool
	// Winner is the one that it had when it was stored. If Kept, that stands whatever the games say.
	Winner Entrant
	Kept   bool
}

// A StageRecord is what is stored of a stage.
type StageRecord struct {
	// Field is who was in it when it was stored. If Kept, that stands whatever the stage before says.
	Field []Qualifier `json:"field,omitempty"`
	Kept  bool        `json:"kept,omitempty"`
	// TieOrder is the organiser's ruling on entrants whom nothing else separates.
	TieOrder []Entrant `json:"tie_order,omitempty"`
	// Released says that the stage may begin even under Hold.
	Released bool `json:"released,omitempty"`
	// Unpairable says that it ended early, since no further round could be drawn.
	Unpairable bool `json:"unpairable,omitempty"`
}

// A Qualifier is an entrant of a stage, with the group and the position from which they came, if any.
type Qualifier struct {
	Entrant  Entrant `json:"entrant"`
	Group    int     `json:"group,omitempty"`
	Position int     `json:"position,omitempty"`
}

// State is how a tournament stands.
type State struct {
	Stages []StageState
	// Placings are empty until every stage is complete.
	Placings []Placing
}

// A StageState is how one stage stands.
type StageState struct {
	// Stage has its defaults filled in.
	Stage
	Number int
	Field  []Qualifier
	// Fixtures come after those on which they depend.
	Fixtures []Fixture
	// Tables has one for each group. Those of a knockout only rank its entrants by how far they came.
	Tables   []Table
	Complete bool
	// NextRound is the round that is ready to be drawn, or zero.
	NextRound int
	// Held says that only the organiser's word is missing for it to begin.
	Held bool
	// Kept and Unpairable are as in its record.
	Kept, Unpairable bool
}

// A Placing is where an entrant finished. Those who share a place have the better one.
type Placing struct {
	Place   int
	Entrant Entrant
}

// Finished reports whether every stage is complete.
func (s State) Finished() bool { return len(s.Placings) > 0 }

// Current is the first stage that is not complete, or else the last.
func (s State) Current() StageState {
	for _, stage := range s.Stages {
		if !stage.Complete {
			return stage
		}
	}
	return s.Stages[len(s.Stages)-1]
}

// Fixtures gives those of every stage.
func (s State) Fixtures() (all []Fixture) {
	for _, stage := range s.Stages {
		all = append(all, stage.Fixtures...)
	}
	return all
}

// State works out a tournament that Check accepts.
func (t Tournament) State() (s State) {
	field, size := make([]Qualifier, len(t.Entries)), 0
	for i, entry := range t.Entries {
		if field[i].Entrant = Entrant(i + 1); !entry.Late {
			size++
		}
	}
	finished := true
	for i, stage := range t.Stages {
		record := t.StageRecords[i]
		p := &play{Tournament: t, StageState: StageState{
			Stage: stage.withDefaults(size, i == len(t.Stages)-1), Number: i + 1, Field: field, Kept: record.Kept,
		}}
		switch {
		case record.Kept:
			p.Field = record.Field
		case i > 0 && t.Hold && !record.Released:
			p.Field, p.Held = make([]Qualifier, len(field)), s.Stages[i-1].Complete
		}
		p.run()
		s.Stages, finished = append(s.Stages, p.StageState), finished && p.Complete
		field, size = p.qualifiers(), p.goingThrough()
	}
	if finished {
		s.Placings = placings(s.Stages)
	}
	return s
}

// A play is a stage that is being worked out.
type play struct {
	Tournament
	StageState
}

func (p *play) record() StageRecord { return p.StageRecords[p.Number-1] }

func (p *play) run() {
	p.Format.declaration().play(p)
	p.Complete = p.begun() && p.NextRound == 0 && p.allDecided()
	p.Fixtures = slices.DeleteFunc(p.Fixtures, func(f Fixture) bool { return slices.Max(f.Sides) == Nobody })
}

func (p *play) begun() bool { return p.Field[0].Entrant != Unknown }

func (p *play) allDecided() bool { return !slices.ContainsFunc(p.Fixtures, Fixture.Open) }

func (p *play) entrants() []Entrant {
	entrants := make([]Entrant, len(p.Field))
	for i, q := range p.Field {
		entrants[i] = q.Entrant
	}
	return entrants
}

func (p *play) withdrawn(e Entrant) bool {
	return e.Known() && p.Entries[e-1].WithdrewIn != 0 && p.Entries[e-1].WithdrewIn <= p.Number
}
