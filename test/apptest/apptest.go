// Package apptest gives tests a whole App, and short ways to set a scene
// through its real operations.
package apptest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/password"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/test/dbtest"
)

// A Site is an App on an empty database, with a clock that the test moves.
type Site struct {
	*app.App
	Clock    *dbtest.Clock
	Location string
	// Operator may do anything.
	Operator actor.Actor

	tb testing.TB
}

// Each runs a test on a site of each kind of database, and audits it afterwards.
func Each(t *testing.T, test func(*testing.T, *Site)) {
	t.Helper()
	dbtest.EachMigrated(t, func(t *testing.T, kind dbtest.Kind) {
		t.Helper()
		s := Open(t, kind(t), dbtest.NewClock())
		test(t, s)
		s.RequireSound()
	})
}

// Open opens a site, which may be a second server on another's database.
func Open(tb testing.TB, location string, clock *dbtest.Clock) *Site {
	tb.Helper()
	return OpenWith(tb, db.Options{Location: location}, clock)
}

// OpenWith is Open with more options than a location.
func OpenWith(tb testing.TB, options db.Options, clock *dbtest.Clock) *Site {
	tb.Helper()
	options.Create, options.Now, options.Timeout = true, clock.Now, time.Minute
	a, err := app.Open(tb.Context(), options, app.Connections{PasswordCost: password.Cost{MemoryKiB: 8, Passes: 1}})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { Check(tb, a.Close()) })
	return &Site{App: a, Clock: clock, Location: options.Location, Operator: actor.CommandLine(), tb: tb}
}

// Connect changes the site's connections, also for the handlers that were given its App.
func (s *Site) Connect(change func(*app.Connections)) { *s.App = *s.With(change) }

// Check ends the test on an error.
func Check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// Must is for a step that the test is not about: Must(step())(t).
func Must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		Check(tb, err)
		return value
	}
}

// Refused requires a refusal with a code, translated in every language.
func Refused(tb testing.TB, err error, code string) {
	tb.Helper()
	refusal, ok := apperr.From(err)
	if !ok || refusal.Code != code {
		tb.Fatalf("want the refusal %s, got %s: %v", code, apperr.Code(err), err)
	}
	for _, l := range i18n.Languages() {
		if said := l.Say(refusal.Message); said == refusal.Message.ID || strings.Contains(said, "<no value>") {
			tb.Fatalf("%s words %s as %q", l, code, said)
		}
	}
}

// RequireSound fails the test if the audit finds anything.
func (s *Site) RequireSound() {
	s.tb.Helper()
	for _, finding := range Must(s.Audit.Run(s.tb.Context(), s.Operator))(s.tb).Findings {
		s.tb.Error(i18n.English.Say(finding))
	}
}

// Wait moves the clock on, and runs the jobs that fall due.
func (s *Site) Wait(d time.Duration) {
	s.tb.Helper()
	s.Clock.Advance(d)
	Check(s.tb, s.Jobs.RunDue(s.tb.Context()))
}

// Community makes a public community, named as its slug, unless it exists.
func (s *Site) Community(slug string) string {
	s.tb.Helper()
	if _, err := s.Communities.Create(s.tb.Context(), s.Operator, slug,
		community.Settings{Name: slug}); apperr.Code(err) != "slug_taken" {
		Check(s.tb, err)
	}
	return slug
}

// Board makes a board from "community/board", and the community if need be.
func (s *Site) Board(path string, t standing.Type, settings board.Settings) board.Ref {
	s.tb.Helper()
	slug, name, _ := strings.Cut(path, "/")
	ref := board.Ref{Community: s.Community(slug), Board: name}
	Must(s.Boards.Create(s.tb.Context(), s.Operator, ref, t, board.Details{Name: name, Settings: settings}))(s.tb)
	return ref
}

// Player finds or makes a player without a login.
func (s *Site) Player(nickname string) actor.Actor {
	s.tb.Helper()
	p, err := s.Players.Get(s.tb.Context(), s.Operator, nickname)
	if err != nil {
		p = Must(s.Players.Create(s.tb.Context(), s.Operator, player.Draft{Nickname: nickname}))(s.tb)
	}
	return actor.Actor{Player: p.ID}
}

// Password is that of every account that SignUp makes.
const Password = "correct horse battery"

// SignUp makes a player with a login, invited by a nickname or by nobody.
func (s *Site) SignUp(nickname, invitedBy string) (who actor.Actor, token string) {
	s.tb.Helper()
	draft := auth.AccountDraft{Nickname: nickname, Email: nickname + "@example.com", Password: Password, InvitedBy: invitedBy}
	in := Must(s.Accounts.SignUp(s.tb.Context(), draft, auth.Client{Address: nickname}))(s.tb)
	return actor.Actor{Player: in.Player}, in.Token
}

// Link links a Discord account to a player from SignUp.
func (s *Site) Link(who actor.Actor, discord auth.Identity) {
	s.tb.Helper()
	token := Must(s.Accounts.OfferLink(s.tb.Context(), who, discord))(s.tb)
	Must(s.Merges.Link(s.tb.Context(), who, token, Password, terms.Unseen))(s.tb)
}

// Member gives a player a role in a community.
func (s *Site) Member(slug, nickname string, role community.Role) actor.Actor {
	s.tb.Helper()
	who := s.Player(nickname)
	Must(s.Communities.Add(s.tb.Context(), s.Operator, s.Community(slug), community.Who{Nickname: nickname}))(s.tb)
	if role != community.Ordinary {
		Must(s.Communities.SetRole(s.tb.Context(), s.Operator, slug, who.Player, role))(s.tb)
	}
	return who
}

// Record settles a Game as the operator, a second after the last.
func (s *Site) Record(ref board.Ref, game string) result.Receipt {
	s.tb.Helper()
	s.Clock.Advance(time.Second)
	return Must(s.Results.Report(s.tb.Context(), s.Operator, ref, Game(game)))(s.tb)
}

// Standings reads the whole of a board's present season.
func (s *Site) Standings(ref board.Ref) []board.Standing {
	s.tb.Helper()
	return Must(s.Boards.AllStandings(s.tb.Context(), s.Operator, ref, 0))(s.tb).Rows
}

// Game drafts a result from a short notation: places as "Ana > Bia = Caio",
// scores as "Ana 3, Bia 1", and a team as "Ana+Bia".
func Game(game string) (draft result.Draft) {
	for place, tied := range strings.Split(game, " > ") {
		for side := range strings.SplitSeq(strings.ReplaceAll(tied, " = ", ", "), ", ") {
			seat := result.DraftSeat{}
			seat.Place = place + 1
			if cut := strings.LastIndexByte(side, ' '); cut >= 0 {
				if points, err := score.Parse(side[cut+1:]); err == nil {
					side, seat.Place, seat.Score = side[:cut], 0, &points
				}
			}
			if strings.Contains(side, "+") {
				seat.Team = side
			}
			for seat.Name = range strings.SplitSeq(side, "+") {
				draft.Seats = append(draft.Seats, seat)
			}
		}
	}
	return draft
}

// Table writes a board's present season as "1 Ana 1516, 2 Bia 1484".
func (s *Site) Table(ref board.Ref) string {
	s.tb.Helper()
	whole := Must(s.Boards.AllStandings(s.tb.Context(), s.Operator, ref, 0))(s.tb)
	rows := make([]string, len(whole.Rows))
	for i, row := range whole.Rows {
		rows[i] = fmt.Sprint(row.Position, " ", row.Player.Name, " ", whole.Show(i18n.English, row.Value))
	}
	return strings.Join(rows, ", ")
}

// XP reads a player's total.
func (s *Site) XP(nickname string) leveling.XP {
	s.tb.Helper()
	return Must(s.Profiles.Get(s.tb.Context(), s.Operator, nickname))(s.tb).XP
}

// Tamper changes the database as someone with a SQL prompt would.
func (s *Site) Tamper(statement string, args ...any) {
	s.tb.Helper()
	Check(s.tb, db.Do(s.tb.Context(), s.DB, func(tx *db.Tx) error { return tx.Exec(statement, args...) }))
}

// Count runs a query for one number.
func (s *Site) Count(query string, args ...any) int {
	s.tb.Helper()
	return Must(db.Read(s.tb.Context(), s.DB, func(tx *db.Tx) (int, error) { return db.One(tx, db.Single[int], query, args...) }))(s.tb)
}

// Equal fails the test unless got is want.
func Equal[T any](tb testing.TB, got, want T) {
	tb.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		tb.Errorf("(-want +got):\n%s", diff)
	}
}

// Err is the error of a step whose answer does not matter.
func Err[T any](_ T, err error) error { return err }
