package urls

// These follow a board's address.
const (
	StandingsFile = "/standings/export"
	ResultsFile   = "/results/export"
)
