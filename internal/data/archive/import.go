package archive

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/progress"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/progression/xp"
)

// An Outcome is what an archive brought.
type Outcome struct {
	Slug, Name      string
	Boards, Results int
	// Known counts the players whom the site had already, by their Discord account.
	Known int
	// Renamed counts those with a Discord account whose nickname was taken.
	Renamed int
	// Guests counts the members who became guests.
	Guests int
}

// Messages describes the outcome, and what became of players.
func (o Outcome) Messages() []i18n.Message {
	said := []i18n.Message{i18n.M("archive.imported").With("Name", o.Name).
		With("Slug", o.Slug).Int("Boards", o.Boards).Int("Results", o.Results)}
	kinds := []i18n.Message{i18n.M("archive.known"), i18n.M("archive.renamed"), i18n.M("archive.guests")}
	for i, count := range []int{o.Known, o.Renamed, o.Guests} {
		if count > 0 {
			said = append(said, kinds[i].Count(count))
		}
	}
	return said
}

// MayImport keeps archives to the operator, since they bring XP and speak for Discord accounts.
func MayImport(by actor.Actor) error { return by.RequireOperator(actor.Communities) }

// Import adds an archive's community, under its own slug unless one is given.
// It stores it in chunks that nobody sees, and then shows all of it or nothing.
func (s *Service) Import(ctx context.Context, by actor.Actor, file io.ReadSeeker, slug string) (Outcome, error) {
	if err := MayImport(by); err != nil {
		return Outcome{}, err
	}
	leave, err := s.line.Enter(ctx)
	if err != nil {
		return Outcome{}, err
	}
	defer leave()
	progress.Report(ctx, 0, 0)
	staged, err := stage(ctx, file)
	if err != nil {
		return Outcome{}, apperr.At("file", err)
	}
	defer staged.close()
	if err := s.discardAbandoned(ctx); err != nil {
		return Outcome{}, err
	}
	m := &copier{
		to: s.db, by: by, old: staged.community.ID, slug: cmp.Or(slug, staged.community.Slug),
		numbers: map[string]numbering{}, holders: map[int64]int64{},
	}
	if _, refusal := db.Read(ctx, s.db, func(tx *db.Tx) (bool, error) { return true, m.requireFreeSlug(tx) }); refusal != nil {
		// As a write, so that the repeat of a request which took the slug gets its first answer.
		return db.Write(ctx, s.db, func(*db.Tx) (Outcome, error) { return Outcome{}, refusal })
	}
	outcome, err := db.Read(ctx, staged.db, func(from *db.Tx) (Outcome, error) {
		m.from = from
		if err := m.store(ctx); err != nil {
			return Outcome{}, err
		}
		return db.Write(ctx, s.db, m.publish)
	})
	// This leaves alone a community that was shown. If it fails, the job does the same.
	_ = s.Discard(context.WithoutCancel(ctx), int64(m.id))
	return outcome, err
}

func (m *copier) requireFreeSlug(tx *db.Tx) error {
	if err := text.CheckSlug(m.slug); err != nil {
		return err
	}
	_, err := community.Lookup(tx, m.by, m.slug)
	if err == nil || m.slug == community.GameSlug {
		return apperr.Conflict("slug_taken").With("Slug", m.slug).At("slug")
	}
	if errors.Is(err, community.ErrUnknown) {
		return nil
	}
	return err
}

// publish shows the community, starts its timers, and has its XP count.
func (m *copier) publish(tx *db.Tx) (Outcome, error) {
	if err := touch(tx, m.id); err != nil {
		return Outcome{}, err
	}
	if err := m.requireSamePlayers(tx); err != nil {
		return Outcome{}, err
	}
	if err := community.SetUpdating(tx, m.id, false); err != nil {
		return Outcome{}, err
	}
	if err := community.Show(tx, m.id, m.slug); err != nil {
		return Outcome{}, err
	}
	if err := jobs.Cancel(tx, DiscardJob, int64(m.id)); err != nil {
		return Outcome{}, err
	}
	if err := tx.Store(m.jobs, m.timers); err != nil {
		return Outcome{}, err
	}
	a, err := community.Lookup(tx, m.by, m.slug)
	if err != nil {
		return Outcome{}, err
	}
	if err := a.Log(tx, community.Event{Action: "community_imported"}); err != nil {
		return Outcome{}, err
	}
	outcome := m.countPlayers()
	outcome.Slug, outcome.Name = a.Slug, a.Name
	outcome.Boards, outcome.Results = len(m.numbers[boards].after), len(m.numbers[results].after)
	return outcome, XPTask.Start(tx, a, &countingXP{Awards: xp.StagedAwards{Occasion: xpOccasion(a.ID)}})
}

// XPTask has the XP of an archive's results and imports count on this site.
var XPTask = task.NewKind[countingXP]("archive.xp")

type countingXP struct {
	Awards  xp.StagedAwards
	Imports importer.ArchivedXP
}

func (t *countingXP) Step(tx *db.Tx, a community.Access) (bool, error) {
	if done, err := t.Awards.CountSome(tx, a.ID); !done || err != nil {
		return false, err
	}
	return t.Imports.GiveSome(tx, a.ID)
}

func xpOccasion(c id.Community) string { return ledger.Cause("archive", int64(c)) }
