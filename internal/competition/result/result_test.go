package result_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

// A club has a board of ratings, and someone in each role.
type club struct {
	*Site
	board                           board.Ref
	ana, bia, caio, dora, moderator actor.Actor
}

func eachClub(t *testing.T, settings board.Settings, test func(*testing.T, club)) {
	t.Helper()
	Each(t, func(t *testing.T, s *Site) {
		member := func(name string) actor.Actor { return s.Member("club", name, community.Ordinary) }
		test(t, club{
			s, s.Board("club/ladder", standing.Elo, settings),
			member("Ana"), member("Bia"), member("Caio"), member("Dora"), s.Member("club", "Mod", community.Moderator),
		})
	})
}

func (c club) report(t *testing.T, by actor.Actor, game string) result.Decision {
	t.Helper()
	return result.Decision{Result: Must(c.Results.Report(t.Context(), by, c.board, Game(game)))(t).ID}
}

func (c club) get(t *testing.T, d result.Decision) result.Receipt {
	t.Helper()
	return Must(c.Results.Get(t.Context(), c.moderator, d.Result))(t)
}

func (c club) lastLog(t *testing.T) string {
	t.Helper()
	return i18n.English.Say(Must(c.EventLog.List(t.Context(), c.moderator, "club", pagination.Request{}))(t).Items[0].Message())
}

func TestFiftyApprovalsAtOnceMakeOneSettlement(t *testing.T) {
	eachClub(t, board.Settings{}, func(t *testing.T, c club) {
		servers := []*Site{c.Site, Open(t, c.Location, c.Clock)}
		d := c.report(t, c.ana, "Ana > Bia")
		race := func(want result.Status, decide func(s *Site) (result.Receipt, error)) {
			var racers sync.WaitGroup
			for n := range 50 {
				racers.Go(func() {
					if r, err := decide(servers[n%2]); err != nil || r.Status != want || len(r.Settlements) != 1 {
						t.Errorf("racer %d: %s, %v", n, r.Status, err)
					}
				})
			}
			racers.Wait()
		}
		race(result.Approved, func(s *Site) (result.Receipt, error) { return s.Results.Approve(t.Context(), c.bia, d) })
		Equal(t, c.Table(c.board), "1 Ana 1516, 2 Bia 1484")
		Equal(t, c.XP("Ana"), c.get(t, d).Award(c.ana.Player).Amount)

		race(result.Cancelled, func(s *Site) (result.Receipt, error) { return s.Results.Cancel(t.Context(), c.moderator, d) })
		Equal(t, c.Table(c.board), "")
		Equal(t, c.XP("Ana"), 0)
	})
}

func TestOnlyAnOpponentOrAModeratorApproves(t *testing.T) {
	eachClub(t, board.Settings{}, func(t *testing.T, c club) {
		d := c.report(t, c.ana, "Ana+Bia > Caio")
		Equal(t, c.Table(c.board), "")
		for who, code := range map[actor.Actor]string{
			c.ana: "opponent_only", c.bia: "opponent_only", c.dora: "opponent_only",
			c.Player("Stranger"): "members_only", {}: "sign_in_required",
		} {
			Refused(t, Err(c.Results.Approve(t.Context(), who, d)), code)
			Refused(t, Err(c.Results.Reject(t.Context(), who, d)), code)
		}
		Refused(t, Err(c.Results.Get(t.Context(), actor.Actor{}, d.Result)), "sign_in_required")
		Must(c.Results.Approve(t.Context(), c.caio, d))(t)
		Equal(t, c.Table(c.board), "1 Ana 1516, 1 Bia 1516, 3 Caio 1484")
		Equal(t, c.lastLog(t), "Caio approved result 1 on ladder.")
		Refused(t, Err(c.Results.Reject(t.Context(), c.caio, d)), "result_state")
		Refused(t, Err(c.Results.Cancel(t.Context(), c.caio, d)), "role_required")
		Refused(t, Err(c.Results.Edit(t.Context(), c.ana, d, Game("Ana > Caio"))), "role_required")

		Equal(t, c.get(t, c.report(t, c.moderator, "Mod > Ana")).Status, result.Approved)
		Equal(t, c.lastLog(t), "Mod recorded their own result 2 on ladder, as a moderator or referee.")
	})
}

func TestABoardCanAskForAModeratorOrForNobody(t *testing.T) {
	eachClub(t, board.Settings{Approval: board.ByModerator}, func(t *testing.T, c club) {
		Refused(t, Err(c.Results.Approve(t.Context(), c.bia, c.report(t, c.ana, "Ana > Bia"))), "role_required")
		c.board = c.Board("club/trusting", standing.Elo, board.Settings{Approval: board.AtOnce})
		Equal(t, c.get(t, c.report(t, c.ana, "Ana > Bia")).Status, result.Approved)
		Refused(t, Err(c.Results.Report(t.Context(), c.ana, c.board, Game("Bia > Caio"))), "reporter_not_seated")
		Refused(t, Err(c.Results.Report(t.Context(), c.ana, c.board, Game("Ana > Nobody"))), "member_unknown")
	})
}

func TestADisputeWaitsForTheModerators(t *testing.T) {
	eachClub(t, board.Settings{AutoApproveHours: 2}, func(t *testing.T, c club) {
		disputed, silent := c.report(t, c.ana, "Ana > Bia"), c.report(t, c.caio, "Caio > Dora")
		disputed.Reason = "It was a draw"
		Must(c.Results.Dispute(t.Context(), c.bia, disputed))(t)
		Refused(t, Err(c.Results.Approve(t.Context(), c.bia, disputed)), "role_required")
		Equal(t, Must(c.Inbox.List(t.Context(), c.moderator, pagination.Request{}))(t).Items[0].Kind, notification.ResultDisputed)

		c.Wait(119 * time.Minute)
		Equal(t, c.get(t, silent).Status, result.Pending)
		c.Wait(30 * 24 * time.Hour)
		Equal(t, c.Table(c.board), "1 Caio 1516, 2 Dora 1484")
		Equal(t, c.get(t, disputed).Reason, "It was a draw")
		Must(c.Results.Edit(t.Context(), c.moderator, disputed, Game("Ana = Bia")))(t)
		Must(c.Results.Approve(t.Context(), c.moderator, disputed))(t)
		Equal(t, c.Table(c.board), "1 Caio 1516, 2 Ana 1500, 2 Bia 1500, 4 Dora 1484")
	})
}

func TestAReportIsWithdrawnOrExpires(t *testing.T) {
	eachClub(t, board.Settings{}, func(t *testing.T, c club) {
		withdrawn, forgotten := c.report(t, c.ana, "Ana > Bia"), c.report(t, c.ana, "Ana > Caio")
		Refused(t, Err(c.Results.Withdraw(t.Context(), c.bia, withdrawn)), "reporter_only")
		Equal(t, Must(c.Results.Withdraw(t.Context(), c.ana, withdrawn))(t).Remark, result.Withdrawn)
		c.Wait(result.Expiry - time.Second)
		Equal(t, c.get(t, forgotten).Status, result.Pending)
		c.Wait(time.Second)
		Equal(t, c.get(t, forgotten).Remark, result.Expired)
		Refused(t, Err(c.Results.Approve(t.Context(), c.caio, forgotten)), "result_state")
	})
}

func TestAnInboxAsksOnlyForAnswersThatAreStillWanted(t *testing.T) {
	eachClub(t, board.Settings{}, func(t *testing.T, c club) {
		inbox := func(who actor.Actor) (kinds []notification.Kind) {
			for _, n := range Must(c.Inbox.List(t.Context(), who, pagination.Request{}))(t).Items {
				if n.Kind.Area() == "result" {
					kinds = append(kinds, n.Kind)
				}
			}
			return kinds
		}
		d := c.report(t, c.ana, "Ana > Bia")
		Must(c.Results.Edit(t.Context(), c.ana, d, Game("Ana = Bia")))(t)
		Equal(t, inbox(c.bia), []notification.Kind{notification.ResultAwaits})
		Must(c.Results.Approve(t.Context(), c.moderator, d))(t)
		Equal(t, inbox(c.bia), []notification.Kind{notification.ResultApproved})
	})
}

func TestAReportFollowsAChangeToItsBoardsHours(t *testing.T) {
	eachClub(t, board.Settings{}, func(t *testing.T, c club) {
		d := c.report(t, c.ana, "Ana > Bia")
		Must(c.Boards.Update(t.Context(), c.Operator, c.board, func(d *board.Details) { d.Settings.AutoApproveHours = 3 }))(t)
		c.Wait(3 * time.Hour)
		Equal(t, c.get(t, d).Status, result.Approved)
	})
}

func TestAnApprovalOfWhatHasSinceBeenEditedIsRefused(t *testing.T) {
	eachClub(t, board.Settings{}, func(t *testing.T, c club) {
		seen := c.report(t, c.ana, "Bia > Ana")
		seen.Revision = 1
		Must(c.Results.Edit(t.Context(), c.ana, seen, Game("Ana > Bia")))(t)
		Refused(t, Err(c.Results.Approve(t.Context(), c.bia, seen)), "result_changed")
	})
}

func TestAReceiptKeepsItsNumbersThroughAReplay(t *testing.T) {
	eachClub(t, board.Settings{}, func(t *testing.T, c club) {
		first, second := c.report(t, c.moderator, "Ana > Bia"), c.report(t, c.moderator, "Ana > Bia")
		Must(c.Results.Edit(t.Context(), c.moderator, first, Game("Bia > Ana")))(t)
		Must(c.Boards.Update(t.Context(), c.Operator, c.board, func(d *board.Details) { d.Settings.Rating.K = 10 }))(t)

		r := c.get(t, second)
		Equal(t, []float64{*r.Settlement().Seats[0].Before, r.Settlement().Rating.K, r.Now[0].Before}, []float64{1516, 32, 1495})
		edited := c.get(t, first).Settlements
		Equal(t, []string{edited[0].Reversed.By.Name, edited[1].Reversed.By.Name}, []string{"Mod", ""})

		Must(c.Results.Delete(t.Context(), c.moderator, first))(t)
		Refused(t, Err(c.Results.Get(t.Context(), c.Operator, first.Result)), "result_unknown")
		Equal(t, len(Must(c.Results.List(t.Context(), c.moderator, "club", result.Filter{Status: result.Cancelled}))(t).Items), 0)
		Equal(t, c.Table(c.board), "1 Ana 1505, 2 Bia 1495")
	})
}

func TestABadResultIsRefusedAndChangesNothing(t *testing.T) {
	with := func(game string, change func(*result.Draft)) result.Draft {
		d := Game(game)
		change(&d)
		return d
	}
	Each(t, func(t *testing.T, s *Site) {
		for _, kind := range standing.Types() {
			s.Board("club/"+string(kind), kind, board.Settings{})
		}
		for _, c := range []struct {
			board, code string
			draft       result.Draft
		}{
			{"elo", "player_twice", Game("Ana > ana")},
			{"elo", "player_twice", Game("Ana+Ana > Bia+Caio")},
			{"elo", "player_twice", Game("Inês > Ine\u0302s ")},
			{"elo", "one_side_only", Game("Ana+Bia")},
			{"elo", "seats_missing", result.Draft{}},
			{"elo", "teammates_differ", with("Ana+Bia > Caio", func(d *result.Draft) { d.Seats[1].Place = 2 })},
			{"elo", "winner_eliminated", with("Ana > Bia", func(d *result.Draft) { d.Seats[0].Eliminated = true })},
			{"elo", "date_in_future", with("Ana > Bia", func(d *result.Draft) { d.PlayedAt = s.Clock.Now().Add(time.Hour) })},
			{"elo", "too_many_seats", result.Draft{Seats: make([]result.DraftSeat, result.MaxSeats+1)}},
			{"elo", "place_or_score_missing", Game("Ana 3 > Bia")},
			{"elo", "out_of_range", with("Ana > Bia", func(d *result.Draft) { d.Seats[0].Place = -1 })},
			{"elo", "choice_unknown", with("Ana > Bia", func(d *result.Draft) { d.Mode = "blitz" })},
			{"elo", "text_too_long", Game("Ana > " + strings.Repeat("é", 101))},
			{"elo", "text_unprintable", Game("Ana > B\x00a")},
			{"elo", "player_not_named", with("Ana > Bia", func(d *result.Draft) { d.Seats[1].Nickname = "Bia" })},
			{"league", "league_takes_two_sides", Game("Ana 1, Bia 2, Caio 3")},
			{"league", "score_missing", Game("Ana > Bia")},
			{"classic", "score_missing", Game("Ana")},
			{"time", "time_not_positive", Game("Ana 0")},
			{"image", "picture_missing", with("Ana", func(d *result.Draft) { d.Note = "Sunset" })},
			{"image", "picture_invalid", with("Ana", func(d *result.Draft) { d.Note, d.Picture = "Sunset", []byte("<svg/>") })},
			{"chess", "board_unknown", Game("Ana > Bia")},
		} {
			Refused(t, Err(s.Results.Report(t.Context(), s.Operator, board.Ref{Community: "club", Board: c.board}, c.draft)),
				c.code)
		}
		Equal(t, Must(s.Communities.Members(t.Context(), s.Operator, "club", community.MemberFilter{}))(t).Items, nil)
		Equal(t, Must(s.Audit.Run(t.Context(), s.Operator))(t).Results, 0)
	})
}

func TestPlacesNeedNotBeDenseOrInOrder(t *testing.T) {
	eachClub(t, board.Settings{}, func(t *testing.T, c club) {
		draft := Game("Ana = Bia = Caio = Dora")
		for i, place := range []int{70, 5, 20, 20} {
			draft.Seats[i].Place = place
		}
		var got []string
		r := Must(c.Results.Report(t.Context(), c.moderator, c.board, draft))(t)
		for _, seat := range r.Seats {
			got = append(got, fmt.Sprint(seat.Place, " ", r.Outcome(seat)))
		}
		Equal(t, got, []string{"4 lost", "1 won", "2 lost", "2 lost"})
	})
}

func TestAGalleryRanksByBayesianMean(t *testing.T) {
	var file bytes.Buffer
	Check(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 4, 4))))
	eachClub(t, board.Settings{}, func(t *testing.T, c club) {
		gallery := c.Board("club/gallery", standing.Image, board.Settings{})
		post := func(by actor.Actor, name string) id.Result {
			draft := Game(name)
			draft.Note, draft.Picture = "By "+name, file.Bytes()
			return Must(c.Results.Report(t.Context(), by, gallery, draft))(t).ID
		}
		one, many := post(c.moderator, "Guest"), post(c.bia, "Bia")
		Refused(t, Err(c.Results.Vote(t.Context(), c.ana, many, 9)), "result_state")
		Refused(t, Err(c.Results.Picture(t.Context(), actor.Actor{}, many, true)), "sign_in_required")
		Must(c.Results.Approve(t.Context(), c.moderator, result.Decision{Result: many}))(t)
		Equal(t, Must(c.Results.Picture(t.Context(), actor.Actor{}, many, false))(t).MediaType, "image/png")

		Refused(t, Err(c.Results.Vote(t.Context(), c.bia, many, 10)), "own_picture")
		Refused(t, Err(c.Results.Vote(t.Context(), c.ana, many, 11)), "out_of_range")
		Must(c.Results.Vote(t.Context(), c.ana, one, 10))(t)
		Must(c.Results.Vote(t.Context(), c.ana, many, 1))(t)
		for _, voter := range []actor.Actor{c.ana, c.caio, c.dora} {
			Must(c.Results.Vote(t.Context(), voter, many, 9))(t)
		}
		Equal(t, c.Table(gallery), "1 Bia 6.81, 2 Guest 6.25")

		// Her vote for the guest's picture stops counting once it is hers.
		guest := c.Standings(gallery)[1].Player.ID
		Must(c.Merges.Guests(t.Context(), c.moderator, "club",
			lifecycle.Pair{Guest: guest, Into: community.Who{Nickname: "Ana"}}))(t)
		Equal(t, c.Table(gallery), "1 Bia 6.81, 2 Ana 5.50")
		Equal(t, c.XP("Bia"), 0)
	})
}
