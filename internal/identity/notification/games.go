package notification

import "github.com/placar/placar/internal/platform/i18n"

// The kinds that concern a tournament. Their detail is its slug.
const (
	CheckInOpened       Kind = "tournament_check_in"
	EntryDropped        Kind = "tournament_dropped"
	EntryPromoted       Kind = "tournament_promoted"
	FixtureReady        Kind = "tournament_fixture_ready"
	FixtureOverdue      Kind = "tournament_fixture_overdue"
	FixtureReopened     Kind = "tournament_fixture_reopened"
	TournamentFinished  Kind = "tournament_finished"
	TournamentCancelled Kind = "tournament_cancelled"
	PrizeWon            Kind = "tournament_prize_won"
	PrizeTakenBack      Kind = "tournament_prize_taken_back"
)

// The kinds that concern a match. Their detail is its id.
const (
	MatchFound      Kind = "match_found"
	MatchStarted    Kind = "match_started"
	MatchChallenged Kind = "match_challenged"
	MatchDisputed   Kind = "match_disputed"
	MatchCancelled  Kind = "match_cancelled"
	MatchNeedsYou   Kind = "match_substitute"
)

// With fills {{.name}} in the sentence with text that is no player's name, since a notice outlives an account.
func (n Event) With(name, text string) Event {
	n.arguments = i18n.Message{Args: n.arguments}.With(name, text).Args
	return n
}
