package matchmaking

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/pickup"
)

// A Report is how someone says that a match ended. Its lists are in the order of the sides.
type Report struct {
	// Winner is a side, from one.
	Winner int
	Draw   bool
	pickup.Outcome
	// Tags are any that the board asks for.
	Tags map[string]string
}

// NeedsScores reports whether a winner alone is not enough for its board.
func (m Match) NeedsScores() bool { return m.Board.Type.Tabled() }

// AskedTags are those of the board that the match does not know yet.
func (m Match) AskedTags() tag.Fields {
	return slices.DeleteFunc(slices.Clone(m.Board.AskedTags().OfResult()), func(f tag.Field) bool {
		return f.Name == mapTag && m.Map != "" || m.Tags[f.Name] != ""
	})
}

// resultDraft makes a result of an outcome.
func (m Match) resultDraft(o pickup.Outcome) result.Draft {
	d := result.Draft{Sets: o.Sets, ShootOut: o.ShootOut, Neutral: true, Tags: map[string]string{}}
	if maps.Copy(d.Tags, m.Tags); m.Map != "" {
		d.Tags[mapTag] = m.Map
	}
	for i, side := range m.Sides() {
		var claim match.Claim
		if len(side) > 1 {
			claim.Team, d.Mode = strconv.Itoa(i+1), result.Teams
		}
		if len(o.Scores) > 0 {
			claim.Score = &o.Scores[i]
		} else if len(o.Places) > 0 {
			claim.Place = o.Places[i]
		}
		for _, s := range side {
			d.Seats = append(d.Seats, result.DraftSeat{Who: community.Who{ID: s.Player.ID}, Claim: claim})
		}
	}
	return d
}

// outcomeOf refuses a report that could not settle, and gives it with its places. It keeps the report's tags.
func (m *loaded) outcomeOf(r Report) (o pickup.Outcome, err error) {
	if r.Cancel {
		return pickup.Outcome{Cancel: true}, nil
	}
	sides := m.Settings.Sides
	for field, given := range map[string]int{"scores": len(r.Scores), "places": len(r.Places)} {
		if given != 0 && given != sides {
			return o, apperr.Invalid("one_for_each_side").With("Field", field).Int("Sides", sides).Int("Given", given).At(field)
		}
	}
	if r.Winner < 0 || r.Winner > sides {
		return o, apperr.OutOfRange("winner", 1, sides)
	}
	if o = r.Outcome; len(o.Places)+len(o.Scores)+len(o.Sets) == 0 {
		if r.Winner == 0 && !r.Draw {
			return o, apperr.Invalid("outcome_missing").At("winner")
		}
		for side := 1; side <= sides; side++ {
			if o.Places = append(o.Places, 2); r.Draw || side == r.Winner {
				o.Places[side-1] = 1
			}
		}
	}
	m.Tags = maps.Collect(maps.All(m.Tags))
	maps.Copy(m.Tags, r.Tags)
	checked, err := result.NewPast(m.Board.Board, m.resultDraft(o), m.tx.Now(), func(who community.Who) (community.Member, error) {
		return m.Board.Access.Find(m.tx, who)
	})
	if err != nil {
		return o, atReport(err)
	}
	game := checked.AsGame(nil, 0)
	if r.Winner != 0 && game.Winner() != r.Winner || r.Draw && !game.Drawn() {
		return o, apperr.Invalid("winner_contradicts_score").At("winner")
	}
	o.Places, o.Sets, o.ShootOut = nil, checked.Sets, checked.ShootOut
	for _, finish := range game.Finishes {
		o.Places = append(o.Places, finish.Place)
	}
	return o, nil
}

// atReport moves a refusal of a seat's score to the field that a report has for it.
func atReport(err error) error {
	if refusal, ok := apperr.From(err); ok && strings.HasSuffix(refusal.Field, ".score") {
		return refusal.At("scores")
	}
	return err
}

// Vote is a player's word on the result, in place of their last. The match settles once pickup.Tally finds agreement.
func (s *Service) Vote(ctx context.Context, by actor.Actor, ref MatchRef, r Report) (MatchView, error) {
	return s.asPlayer(ctx, by, ref, func(m *loaded, own *Seat) error {
		if err := m.require(m.Status.TakesVotes()); err != nil {
			return err
		}
		vote, err := m.outcomeOf(r)
		if err != nil {
			return err
		}
		own.Vote = &vote
		ballots := make([]pickup.Ballot, len(m.Seats))
		for i, seat := range m.Seats {
			ballots[i] = pickup.Ballot{Side: seat.Side, Vote: seat.Vote}
		}
		switch agreed, verdict := pickup.Tally(ballots, m.Settings.Sides, m.NeedsScores()); {
		case verdict == pickup.Agreed && m.Unsupervised && m.Board.Settings.Approval == board.ByModerator:
			return s.settle(m, by, agreed)
		case verdict == pickup.Agreed:
			return s.settle(m, actor.Timer(), agreed)
		case verdict == pickup.Split && m.Status != Disputed:
			return m.dispute()
		default:
			return nil
		}
	})
}

// Decide settles a match on the word of a referee, or of the game's own server.
func (s *Service) Decide(ctx context.Context, by actor.Actor, ref MatchRef, r Report) (MatchView, error) {
	return s.onMatch(ctx, by, ref, community.ApproveAny, func(m *loaded) error {
		if err := m.require(m.Status.TakesVotes()); err != nil {
			return err
		}
		o, err := m.outcomeOf(r)
		if err != nil {
			return err
		}
		return s.settle(m, by, o)
	})
}

// dispute hands the match to the moderators, and frees its players.
func (m *loaded) dispute() error {
	m.step(Disputed, DisputeTime)
	if err := m.removeRooms(); err != nil {
		return err
	}
	if err := community.NotifyReferees(m.tx, m.notice(notification.MatchDisputed), 0); err != nil || m.Board.Access.DiscordServer == "" {
		return err
	}
	server, err := guild.Load(m.tx, m.Board.Community)
	if err != nil || server.ReviewChannel == m.Channel {
		return err
	}
	m.Channel = cmp.Or(m.Channel, server.ReviewChannel)
	return m.post(server.ReviewChannel)
}

func (s *Service) settle(m *loaded, by actor.Actor, o pickup.Outcome) error {
	if o.Cancel {
		return m.callOff(Cancelled)
	}
	if found, err := m.adoptResult(); found || err != nil {
		return err
	}
	receipt, err := s.results.ReportInTx(m.tx, by, m.Board.Ref(), m.resultDraft(o), nil)
	if err != nil {
		return err
	}
	return m.finish(receipt.AsGame(nil, 0))
}

// finish makes a result the game of the match's fixture.
func (m *loaded) finish(g fixture.Game) error {
	f := fixture.Fixture{Plan: fixture.Plan{ID: m.fixture}, Board: m.Board.ID, Status: bracket.Ready}
	if err := fixture.Store(m.tx, &f); err != nil {
		return err
	}
	if err := f.Attach(m.tx, g); err != nil {
		return err
	}
	m.fixture, m.Result = f.ID, g.Result
	return m.end(Reported)
}

// adoptResult finishes a match whose very sides have reported their game as any other, so that it does not count twice.
// A report that still waits for approval is not yet their word.
func (m *loaded) adoptResult() (found bool, err error) {
	if !m.Status.TakesVotes() || m.Status == Scheduled {
		return false, nil
	}
	candidates, err := db.Column[id.Result](m.tx, `
		SELECT r.id FROM results r JOIN seats s ON s.result_id = r.id AND s.player_id = $1
		WHERE r.board_id = $2 AND r.status = 'approved' AND r.played_at >= $3 AND r.played_at <= $4 AND r.import_id IS NULL
		AND NOT EXISTS (SELECT 1 FROM fixture_games g WHERE g.result_id = r.id) ORDER BY r.id`,
		m.Seats[0].Player.ID, m.Board.ID, m.BeganAt, cmp.Or(m.StartsAt, m.BeganAt).Add(PlayTime))
	var sides [][]id.Player
	for _, side := range m.Sides() {
		sides = append(sides, playersOf(side))
	}
	for _, candidate := range candidates {
		r, err := result.LoadInTx(m.tx, m.Board.Board, candidate)
		if err != nil {
			return false, err
		}
		order, same := r.Order(sides)
		if same && len(r.Seats) == len(m.Seats) && !slices.ContainsFunc(r.Seats, func(s result.Seat) bool {
			return !slices.Contains(sides[order[s.Side]], s.Player.ID)
		}) {
			return true, m.finish(r.AsGame(order, 0))
		}
	}
	return false, err
}

// ErrBusy refuses someone who is in another match.
var ErrBusy = apperr.Conflict("already_in_match")

// requireFree refuses a player who is in a match, unless that turns out to be finished. One of a
// queue that no admin has set up is given up if nobody has voted, since its players need not report it there.
func requireFree(tx *db.Tx, a community.Access, players ...id.Player) error {
	for _, player := range players {
		which, err := occupiedBy(tx, a.ID, player)
		if err != nil {
			return err
		} else if which == 0 {
			continue
		}
		m, err := loadMatch(tx, a, which)
		if err != nil {
			return err
		}
		if _, err := m.adoptResult(); err != nil {
			return err
		}
		nobodyVoted := m.all(func(s Seat) bool { return s.Vote == nil })
		if m.Status == Playing && m.Unsupervised && m.Queue != 0 && player == a.Actor.Player && nobodyVoted {
			if err := m.end(Lapsed); err != nil {
				return err
			}
		}
		if !m.Status.Over() {
			busy, err := community.MemberByID(tx, a.ID, player)
			return cmp.Or(err, error(ErrBusy.With("Name", busy.Name).With("Match", strconv.FormatInt(int64(which), 10))))
		}
		if err := m.save(); err != nil {
			return err
		}
	}
	return nil
}
