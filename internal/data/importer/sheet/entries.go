package sheet

func readEntries(r *reader) {
	for range r.lines() {
		var seats []Seat
		if value := r.score(r.columns.of(scoreField)); value != nil {
			seats = []Seat{{Name: r.player(), Score: value, Tags: r.tags(seatTagField)}}
		}
		r.add(seats)
	}
}
