package bracket

import (
	"cmp"
	"maps"
	"slices"
)

// Outdated lists the fixtures that have been played by other sides than a state gives them, or that it no longer has.
func (t Tournament) Outdated(s State) (slots []Slot) {
	sides := map[Slot][]Entrant{}
	for _, f := range s.Fixtures() {
		sides[f.Slot] = f.Sides
	}
	for slot, record := range t.Records {
		if len(record.Games) > 0 && !slices.Equal(record.Sides, sides[slot]) {
			slots = append(slots, slot)
		}
	}
	slices.SortFunc(slots, Slot.Compare)
	return slots
}

// Compare orders slots by stage, part and round.
func (s Slot) Compare(other Slot) int {
	parts := []Part{"", Winners, Losers, ThirdPlace, Final}
	return cmp.Or(s.Stage-other.Stage, slices.Index(parts, s.Part)-slices.Index(parts, other.Part),
		s.Round-other.Round, s.Group-other.Group, s.Number-other.Number)
}

// Clone gives a tournament whose records can be changed.
func (t Tournament) Clone() Tournament {
	t.Records, t.StageRecords = maps.Clone(t.Records), slices.Clone(t.StageRecords)
	return t
}

// Unkeep drops the rulings that have kept a fixture's winner, and the fields of the stages after it.
func (t Tournament) Unkeep(slot Slot) {
	if record, found := t.Records[slot]; found {
		record.Kept = false
		t.Records[slot] = record
	}
	for i := slot.Stage; i < len(t.StageRecords); i++ {
		t.StageRecords[i].Kept = false
	}
}

// Keep adds the fewest rulings by which no played fixture is outdated, and gives the state then.
func (t Tournament) Keep() State {
	for {
		s := t.State()
		outdated := t.Outdated(s)
		if len(outdated) == 0 || !t.keepCause(s.Stages[outdated[0].Stage-1], outdated[0]) {
			return s
		}
	}
}

// keepCause keeps the stage's field, or else the winner of the earliest fixture that leads to a slot and has changed.
func (t Tournament) keepCause(s StageState, slot Slot) bool {
	if record := &t.StageRecords[s.Number-1]; s.Number > 1 && !record.Kept && !slices.Equal(record.Field, s.Field) {
		record.Kept = true
		return true
	}
	leadsThere := map[Slot]bool{slot: true}
	if slot.Part == Final { // a second final is gone once the first has another winner
		leadsThere[Slot{Stage: slot.Stage, Part: Final, Round: slot.Round - 1, Number: 1}] = true
	}
	var cause Slot
	for _, f := range slices.Backward(s.Fixtures) {
		if !leadsThere[f.Slot] {
			continue
		}
		for _, source := range f.sources {
			leadsThere[source] = true
		}
		if r := t.Records[f.Slot]; r.Winner != Unknown && r.Winner != f.Winner && slices.Equal(r.Sides, f.Sides) {
			cause = f.Slot
		}
	}
	record, found := t.Records[cause]
	if found {
		record.Kept = true
		t.Records[cause] = record
	}
	return found
}

// DiscardStaleRounds forgets each drawn round that has no game yet, if a fixture of an earlier round has another
// winner in a state than on record. It reports whether it found any, which are then drawn again.
func (t Tournament) DiscardStaleRounds(s State) (found bool) {
	for _, stage := range s.Stages {
		changedIn, lastPlayed := MaxRounds+1, 0
		for _, f := range stage.Fixtures {
			record := t.Records[f.Slot]
			if len(record.Games) > 0 || record.Pending {
				lastPlayed = f.Round
			}
			if record.Winner != Unknown && record.Winner != f.Winner {
				changedIn = min(changedIn, f.Round)
			}
		}
		for _, f := range stage.Fixtures {
			if stage.Format.Drawn() && f.Round > max(changedIn, lastPlayed) {
				delete(t.Records, f.Slot)
				t.StageRecords[f.Stage-1].Unpairable, found = false, true
			}
		}
	}
	return found
}

// Sync makes the records say what a state does. The games of an outdated fixture are dropped.
func (t Tournament) Sync(s State) {
	records := maps.Clone(t.Records)
	clear(t.Records)
	for i, stage := range s.Stages {
		if stored := &t.StageRecords[i]; i > 0 {
			stored.Field, stored.Released = stage.Field, stored.Released || stage.Field[0].Entrant != Unknown
		}
		for _, f := range stage.Fixtures {
			record := records[f.Slot]
			if !slices.Equal(record.Sides, f.Sides) {
				record = Record{Sides: f.Sides}
			}
			record.Winner, record.Kept = f.Winner, f.Kept
			t.Records[f.Slot] = record
		}
	}
}
