package bracket

import "slices"

// addDrawnRounds adds the rounds that have been drawn, and notes whether the next one is due.
func (p *play) addDrawnRounds(sidesOf func(Record) []Entrant) {
	if !p.begun() {
		return
	}
	inField := map[Entrant]bool{Nobody: true}
	for _, q := range p.Field {
		inField[q.Entrant] = true
	}
	slot := Slot{Stage: p.Number, Round: 1, Number: 1}
	for ; p.Records[slot].Sides != nil; slot.Round, slot.Number = slot.Round+1, 1 {
		for ; p.Records[slot].Sides != nil; slot.Number++ {
			if slices.ContainsFunc(p.Records[slot].Sides, func(e Entrant) bool { return !inField[e] }) {
				p.Fixtures, p.NextRound = nil, 1 // they were drawn for another field
				return
			}
			p.add(slot, sidesOf(p.Records[slot]))
		}
	}
	if slot.Round <= p.Rounds && p.allDecided() {
		if p.Unpairable = p.record().Unpairable; !p.Unpairable {
			p.NextRound = slot.Round
		}
	}
}

// A Round is the sides of each fixture of a round that has just been drawn. It has none if no draw exists.
type Round struct {
	Stage, Number int
	Fixtures      [][]Entrant
}

// Draw draws a stage's NextRound among those who have not withdrawn. It can take a second for a thousand.
func (t Tournament) Draw(s StageState) Round {
	p := &play{t, s}
	playing := slices.DeleteFunc(slices.Clone(s.Tables[0].Rows), func(r Row) bool { return p.withdrawn(r.Entrant) })
	round := Round{Stage: s.Number, Number: s.NextRound}
	if len(playing) >= 2 {
		round.Fixtures = s.Format.declaration().draw(s, playing)
	}
	return round
}

// Add records a round.
func (t Tournament) Add(r Round) {
	t.StageRecords[r.Stage-1].Unpairable = len(r.Fixtures) == 0
	for i, sides := range r.Fixtures {
		t.Records[Slot{Stage: r.Stage, Round: r.Number, Number: i + 1}] = Record{Sides: sides}
	}
}

// meetings counts how often each two have been in a fixture together.
type meetings struct {
	stride int
	counts []uint8
}

func meetingsOf(s StageState) meetings {
	var last Entrant
	for _, q := range s.Field {
		last = max(last, q.Entrant)
	}
	m := meetings{int(last) + 1, make([]uint8, (last+1)*(last+1))}
	for _, f := range s.Fixtures {
		for _, a := range f.Sides {
			for _, b := range f.Sides {
				if a != b && f.Status != Bye {
					m.counts[int(a)*m.stride+int(b)]++
				}
			}
		}
	}
	return m
}

func (m meetings) of(a, b Entrant) int { return int(m.counts[int(a)*m.stride+int(b)]) }
