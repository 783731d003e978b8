package limits

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/site/settings"
	. "github.com/placar/placar/test/apptest"
)

func guest(n int) community.Who { return community.Who{Name: fmt.Sprint("Guest ", n)} }

func TestCommunitiesAndBoards(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, chess := t.Context(), s.Board("club/chess", standing.Elo, board.Settings{})
		admin := s.Member("club", "Boss", community.Admin)
		for _, who := range several(21, guest) {
			Must(s.Communities.Add(ctx, admin, "club", who))(t)
		}
		club := func(change func(*community.Settings)) error {
			return Err(s.Communities.Update(ctx, admin, "club", change))
		}
		detail := func(change func(*board.Details)) error { return Err(s.Boards.Update(ctx, admin, chess, change)) }
		create := func(kind standing.Type, settings board.Settings) error {
			return Err(s.Boards.Create(db.DryRun(ctx), admin, board.Ref{Community: "club", Board: "new"},
				kind, board.Details{Name: "New", Settings: settings}))
		}
		rated := func(r rating.Settings) error { return create(standing.Elo, board.Settings{Rating: r}) }
		league := func(n int) error {
			return create(standing.League,
				board.Settings{Table: &standing.Table{
					Win: score.Score(max(n, 1)) * score.One, Loss: score.Score(min(n, 0)) * score.One,
				}})
		}
		setRating := func(n int) error {
			return Err(s.Boards.SetRating(ctx, admin, chess, guest(1), float64(n), time.Time{}))
		}
		tier := func(n int) board.Tier { return board.Tier{Label: numeral(n), Position: n} }
		const ratingOutside = "rating_option_out_of_range"
		checkLimits(t, []limit{
			{"a slug", 50, "slug_invalid", func(n int) error {
				return Err(s.Communities.Create(ctx, s.Operator, strings.Repeat("a", n), community.Settings{Name: "A"}))
			}},
			{"a community's name", 100, tooLong, func(n int) error {
				return club(func(c *community.Settings) { c.Name = letters(n) })
			}},
			{"its description", 1000, tooLong, func(n int) error {
				return club(func(c *community.Settings) { c.Description = letters(n) })
			}},
			{"a guest's name", 100, tooLong, func(n int) error {
				return Err(s.Communities.Add(ctx, admin, "club", community.Who{Name: letters(n)}))
			}},
			{"a key's name", 100, tooLong, func(n int) error {
				return Err(s.Keys.Create(ctx, admin, auth.KeyDraft{Name: letters(n), Community: "club"}))
			}},
			{"a key's rate", 6000, outside, func(n int) error {
				return Err(s.Keys.Create(ctx, admin, auth.KeyDraft{Name: "A", Community: "club", Rate: &n}))
			}},
			{"the operator's", 1_000_000, outside, func(n int) error {
				return Err(s.Keys.Create(ctx, s.Operator, auth.KeyDraft{Name: "A", Rate: &n}))
			}},
			{"a webhook's address", 1000, tooLong, func(n int) error {
				return Err(s.Webhooks.Create(db.DryRun(ctx), admin, "club",
					("https://example.com/" + strings.Repeat("a", n))[:n], nil))
			}},
			{"a board's name", 100, tooLong, func(n int) error { return detail(func(d *board.Details) { d.Name = letters(n) }) }},
			{"its description", 1000, tooLong, func(n int) error {
				return detail(func(d *board.Details) { d.Description = letters(n) })
			}},
			{"tiers", 20, "too_many_tiers", func(n int) error {
				return create(standing.Elo, board.Settings{Tiers: several(n, tier)})
			}},
			{"a tier's label", 30, tooLong, func(n int) error {
				return create(standing.Elo, board.Settings{Tiers: []board.Tier{{Label: letters(n), Position: 1}}})
			}},
			{"hours to approve itself", 168, outside, func(n int) error {
				return create(standing.Elo, board.Settings{AutoApproveHours: n})
			}},
			{"results to be listed", 10_000, outside, func(n int) error {
				return create(standing.Elo, board.Settings{MinResults: n})
			}},
			{"days until inactive", 36_500, outside, func(n int) error {
				return create(standing.Elo, board.Settings{InactiveDays: n})
			}},
			{"a season's months", 120, outside, func(n int) error { return create(standing.Elo, board.Settings{SeasonMonths: n}) }},
			{"years ahead", 10, "date_too_late", func(n int) error {
				return Err(s.Boards.EndSeason(ctx, admin, chess, s.Clock.Now().AddDate(n, 0, 0)))
			}},
			{"K", 10_000, ratingOutside, func(n int) error { return rated(rating.Settings{K: float64(n)}) }},
			{"an advantage", 10_000, ratingOutside, func(n int) error { return rated(rating.Settings{Advantage: float64(n)}) }},
			{"a deviation", 10_000, ratingOutside, func(n int) error {
				return rated(rating.Settings{System: rating.Glicko2, Deviation: float64(n)})
			}},
			{"a rating", 1_000_000, outside, setRating},
			{"a rating", -1_000_000, outside, setRating},
			{"table points", 1000, outside, league},
			{"table points", -1000, outside, league},
			{"fair teams", 20, "player_count", func(n int) error {
				return Err(s.Boards.FairTeams(ctx, admin, chess, several(n, guest)))
			}},
		})
	})
}

func TestResults(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, chess, arcade := t.Context(), s.Board("club/chess", standing.Elo,
			board.Settings{}), s.Board("club/arcade", standing.Highscore, board.Settings{})
		report := func(change func(*result.Draft)) error {
			draft := Game("Ana > Bia")
			change(&draft)
			return Err(s.Results.Report(ctx, s.Operator, chess, draft))
		}
		seat := func(n int) (seat result.DraftSeat) {
			seat.Who, seat.Place = guest(n), n
			return seat
		}
		points := func(n int) error {
			if _, err := score.Parse(numeral(n)); err != nil {
				return err
			}
			return Err(s.Results.Report(ctx, s.Operator, arcade, Game(fmt.Sprint("Ana ", n))))
		}
		gallery := s.Board("club/gallery", standing.Image, board.Settings{})
		checkLimits(t, []limit{
			{"seats", 256, "too_many_seats", func(n int) error {
				return report(func(d *result.Draft) { d.Seats = several(n, seat) })
			}},
			{"a score", 1e12, "score_too_large", points},
			{"a score", -1e12, "score_too_large", points},
			{"a place", 1_000_000, outside, func(n int) error { return report(func(d *result.Draft) { d.Seats[1].Place = n }) }},
			{"monopolies", 1000, outside, func(n int) error { return report(func(d *result.Draft) { d.Seats[0].Monopolies = n }) }},
			{"a team", 100, tooLong, func(n int) error { return report(func(d *result.Draft) { d.Seats[0].Team = letters(n) }) }},
			{"a note", 1000, tooLong, func(n int) error { return report(func(d *result.Draft) { d.Note = letters(n) }) }},
			{"a title", 100, tooLong, func(n int) error {
				return Err(s.Results.Report(ctx, s.Operator, gallery,
					result.Draft{Note: letters(n), Picture: blank(t, 1, 1), Seats: []result.DraftSeat{{Who: guest(1)}}}))
			}},
			{"a reason", 500, tooLong, func(n int) error {
				return Err(s.Results.Cancel(ctx, s.Operator,
					result.Decision{Result: s.Record(chess, "Ana > Bia").ID, Reason: letters(n)}))
			}},
			{"seconds from now", 60, "date_in_future", func(n int) error {
				return report(func(d *result.Draft) { d.PlayedAt = s.Clock.Now().Add(time.Duration(n) * time.Second) })
			}},
			{"years before 2000", 1000, "date_too_early", func(n int) error {
				return report(func(d *result.Draft) { d.PlayedAt = time.Date(2000-n, 1, 1, 0, 0, 0, 0, time.UTC) })
			}},
		})
	})
}

func TestHowManyACommunityHolds(t *testing.T) {
	s, ctx := counting(t), t.Context()
	chess, ana := s.Board("club/chess", standing.Elo, board.Settings{}), s.Member("club", "Ana", community.Ordinary)
	s.Member("club", "Bia", community.Ordinary)
	Must(s.Site.Update(ctx, s.Operator, func(s *settings.Settings) { s.OpenCreation = true }))(t)
	add := func(n int) community.Member { return Must(s.Communities.Add(ctx, s.Operator, "club", guest(n)))(t) }
	pairs := several(1001, func(n int) lifecycle.Pair {
		return lifecycle.Pair{Guest: add(n).ID, Into: community.Who{Nickname: "Bia"}}
	})
	fill(t, []limit{
		{"claims", 5, "too_many_requests", func(n int) error { return s.Merges.Claim(ctx, ana, "club", pairs[n].Guest) }},
		{"waiting reports", 50, "too_many_pending", func(int) error {
			return Err(s.Results.Report(ctx, ana, chess, Game("Ana > Bia")))
		}},
		{"communities", 10, "too_many_communities", func(n int) error {
			return Err(s.Communities.Create(ctx, ana, numeral(n), community.Settings{Name: "A"}))
		}},
		{"requests", 3, "too_many_requests", func(n int) error {
			return Err(s.Communities.Request(ctx, ana, numeral(-n), community.Settings{Name: "A"}))
		}},
		{"keys", 100, "too_many_keys", func(int) error {
			return Err(s.Keys.Create(ctx, s.Operator, auth.KeyDraft{Name: "A", Community: "club"}))
		}},
		{"boards", 200, "too_many_boards", func(n int) error {
			return Err(s.Boards.Create(ctx, ana, board.Ref{Community: "1", Board: numeral(n)},
				standing.Elo, board.Details{Name: "A"}))
		}},
		{"seasons after the first", 1000 - 1, "too_many_seasons", func(int) error {
			s.Clock.Advance(time.Second)
			return Err(s.Boards.EndSeason(ctx, ana, board.Ref{Community: "1", Board: "1"}, time.Time{}))
		}},
	})
	checkLimits(t, []limit{{"merges", 1000, outside, func(n int) error {
		return Err(s.Merges.Guests(ctx, s.Operator, "club", pairs[:n]...))
	}}})
	s.RequireSound()
}

func TestAQueue(t *testing.T) {
	s, ctx := counting(t), t.Context()
	chess := s.Board("club/chess", standing.Elo, board.Settings{})
	fill(t, []limit{{"members", 200, "queue_full", func(n int) error {
		name := fmt.Sprint("Player", n)
		who := s.Member("club", name, community.Ordinary)
		// Too far apart to pair.
		Must(s.Boards.SetRating(ctx, s.Operator, chess, community.Who{Name: name}, float64(n*4000), time.Time{}))(t)
		return Err(s.Matches.Join(ctx, who, Must(s.Matches.QueueOf(ctx, who, chess))(t), matchmaking.Entry{}))
	}}})
}
