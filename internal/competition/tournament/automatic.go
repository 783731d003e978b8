package tournament

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// requireHumanGames keeps members from reporting the fixtures that the site plays. A referee still can.
func (t *loaded) requireHumanGames() error {
	if t.Automatic && !t.Board.Access.May(community.ApproveAny) {
		return apperr.Conflict("fixture_automatic")
	}
	return nil
}

// OpenAutomatic makes a tournament whose fixtures its caller will play, and opens its sign-up. It gets a free slug unless it has one.
func OpenAutomatic(tx *db.Tx, by actor.Actor, slug string, n NewTournament) (_ id.Tournament, err error) {
	if n.Slug == "" {
		if n.Slug, err = freeSlug(tx, by, slug, n.Name); err != nil {
			return 0, err
		}
	}
	t, err := insert(tx, by, slug, n)
	if err != nil {
		return 0, err
	}
	t.Automatic = true
	if err := t.post(n.Channel); err != nil {
		return 0, err
	}
	if err := t.announceStatus(Open); err != nil {
		return 0, err
	}
	return t.ID, t.save()
}

// ViewInTx is GetByID inside a larger operation.
func (s *Service) ViewInTx(tx *db.Tx, by actor.Actor, which id.Tournament) (View, error) {
	return s.viewByID(tx, by, which)
}

// Locked is an automatic tournament in the hands of the feature that plays it, which decides for itself who may do what.
type Locked struct {
	s *Service
	t *loaded
}

// LockAutomatic locks one until the operation ends.
func (s *Service) LockAutomatic(tx *db.Tx, which id.Tournament) (Locked, error) {
	t, err := lockForJob(tx, which)
	return Locked{s, t}, err
}

// View is the tournament as it now stands.
func (l Locked) View() (View, error) { return l.s.view(l.t) }

// Channel is the one in Discord where it is posted, if any.
func (l Locked) Channel() (string, error) { return l.t.channel() }

// saved ends a step, unless that failed.
func (l Locked) saved(err error) error {
	if err != nil {
		return err
	}
	return l.t.save()
}

// Enter adds a player before the start, unless they are in already.
func (l Locked) Enter(who player.Player) error {
	switch err := l.t.require(l.t.Status.Upcoming()); {
	case err != nil, l.t.entrantOf(who.ID) != nil:
		return err
	case len(l.t.entrants) >= l.t.Places():
		return apperr.Conflict("cup_full").Int("Limit", l.t.Places())
	default:
		return l.saved(l.t.addEntries([]Entry{{Who: community.Who{Nickname: who.Nickname}}}))
	}
}

// Remove takes a player off the list, or after the start withdraws them.
func (l Locked) Remove(who id.Player) error {
	e := l.t.entrantOf(who)
	if err := l.t.require(l.t.Status.Upcoming() || l.t.Status == Running); err != nil || e == nil {
		return err
	}
	return l.saved(l.t.removePlayer(e, who))
}

// Start makes the draw.
func (l Locked) Start() error { return l.saved(l.s.start(l.t)) }

// Cancel calls it off.
func (l Locked) Cancel() error { return l.saved(l.t.cancel()) }

// Decide gives a fixture to a side, from one, by an ordinary result. Its caller tells the players.
func (l Locked) Decide(which id.Fixture, winningSide int) (result.Receipt, error) {
	f, err := l.t.fixture(which)
	if err != nil {
		return result.Receipt{}, err
	}
	return l.s.report(l.t, f, Report{WinningSide: winningSide, Neutral: true, Later: fixture.Keep, automatic: true})
}
