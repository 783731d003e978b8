package sheet

func readEntries(r *reader) {
	ownSide := cleanName(r.options.OwnSide)
	for range r.lines() {
		var seats []Seat
		if value := r.score(r.columns.of(scoreField)); value != nil {
			seats = []Seat{{Name: ownSide, Score: value, Tags: r.tags(seatTagField)}}
			if r.columns.has(playerField) {
				seats[0].Name = r.player()
			}
		}
		r.add(seats)
	}
}
