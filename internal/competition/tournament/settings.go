package tournament

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/bracket"
)

// The limits of tournaments. Those of texts are in characters.
const (
	MaxName        = 100
	MaxDescription = 2000
	MaxTournaments = 10_000 // of one community
)

// Seeding is where the seeds come from.
type Seeding string

// The ways to seed.
const (
	AsListed    Seeding = "listed"
	ByStandings Seeding = "standings"
	ByLot       Seeding = "lot"
)

// Seedings lists them.
func Seedings() []Seeding { return []Seeding{AsListed, ByStandings, ByLot} }

// Name gives the name of the seeding.
func (s Seeding) Name() i18n.Message { return i18n.M("tournament.seeding." + string(s)) }

// Settings are what an organiser chooses. They are stored as JSON.
type Settings struct {
	Description string          `json:"description,omitempty" doc:"Its rules, or anything else that entrants should read."`
	Stages      []bracket.Stage `json:"stages" doc:"Up to four. The best of each go on to the next."`
	Prizes      []Prize         `json:"prizes,omitempty" doc:"Setting them takes an admin, and the scope economy."`
	Seeding     Seeding         `json:"seeding,omitempty" enum:"listed,standings,lot" doc:"Where seeds come from; the list by default."`
	Capacity    int             `json:"capacity,omitempty" doc:"How many can play, up to 1,024. Later entrants are on a waiting list."`
	TeamSize    int             `json:"team_size,omitempty" doc:"How many of a team play at a time. Above 1, members sign up in teams."`
	Hold        bool            `json:"hold,omitempty" doc:"Whether each next round or stage waits until an organiser draws it."`
}

// A Plan is a tournament as it is typed.
type Plan struct {
	Name string
	Settings
}

// Terms digests a plan, for a form that shows it.
func (p Plan) Terms() terms.Digest { return terms.Of(p) }

// Plan gives what can be changed of the tournament.
func (t Tournament) Plan() Plan { return Plan{t.Name, t.Settings} }

// Places is how many entrants can play.
func (s Settings) Places() int { return cmp.Or(s.Capacity, bracket.MaxEntrants) }

// InTeams reports whether members sign up in teams.
func (s Settings) InTeams() bool { return s.TeamSize > 1 }

func (p Plan) check(b board.Board) (_ Plan, err error) {
	if p.Name, err = text.Line("name", p.Name, MaxName); err != nil {
		return p, err
	}
	if p.Description, err = text.Paragraphs("description", p.Description, MaxDescription); err != nil {
		return p, err
	}
	p.Seeding = cmp.Or(p.Seeding, AsListed)
	if err := cmp.Or(bracket.CheckStages(p.Stages), apperr.CheckChoice("seeding", p.Seeding, Seedings()...),
		apperr.CheckRange("capacity", p.Places(), 2, bracket.MaxEntrants),
		apperr.CheckRange("team_size", cmp.Or(p.TeamSize, 1), 1, MaxTeamSize), checkPrizes(p.Prizes)); err != nil {
		return p, err
	}
	for _, stage := range p.Stages {
		if !b.Type.Versus() || stage.Format.ManySides() && !b.Type.Placed() {
			return p, apperr.Invalid("board_unfit_for_format").With("Board", b.Name).Nest("Format", stage.Format.Name()).At("board")
		}
	}
	if p.Capacity != 0 {
		err = bracket.Check(p.Stages, make([]bracket.Entry, p.Capacity))
	}
	return p, err
}

// adopt checks a plan and makes it the tournament's.
func (t *loaded) adopt(p Plan) error {
	p, err := p.check(t.Board.Board)
	if err != nil {
		return err
	}
	if !slices.Equal(p.Prizes, t.Prizes) {
		if err := t.authorizePrizes(p.Prizes); err != nil {
			return err
		}
	}
	t.Name, t.Settings = p.Name, p.Settings
	return nil
}

// A NewTournament is a plan, with its slug, its board and any entrants.
type NewTournament struct {
	Slug, Board string
	Plan
	Entrants []Entry
	// Status is Draft by default. It can be Open, to take sign-ups at once, or Running, to start at once.
	Status Status
	// Channel is one in Discord that the bot can post in, or empty for the home channel.
	Channel string
}

// Create makes a tournament. Unless it is open for more entrants, those that it has must be able to play its stages.
func (s *Service) Create(ctx context.Context, by actor.Actor, slug string, n NewTournament) (View, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (View, error) {
		t, err := insert(tx, by, slug, n)
		if err != nil {
			return View{}, err
		}
		if err := t.addEntries(n.Entrants); err != nil {
			return View{}, err
		}
		if err := t.post(n.Channel); err != nil {
			return View{}, err
		}
		switch {
		case n.Status == Open:
			err = t.announceStatus(Open)
		case n.Status == Running:
			err = s.start(t)
		case len(t.entrants) > 1:
			err = bracket.Check(t.Stages, entriesOf(t.starters()))
		}
		if err != nil {
			return View{}, err
		}
		if err := t.save(); err != nil {
			return View{}, err
		}
		return s.view(t)
	})
}

func insert(tx *db.Tx, by actor.Actor, slug string, n NewTournament) (*loaded, error) {
	b, err := board.Lock(tx, by, board.Ref{Community: slug, Board: n.Board}, community.Moderate)
	if errors.Is(err, board.ErrUnknown) {
		err = apperr.At("board", err)
	}
	if err != nil {
		return nil, err
	}
	if b.Access.IsGameCommunity() && !by.Automatic() {
		return nil, community.ErrGameCommunity
	}
	t := &loaded{tx: tx, Tournament: Tournament{Board: b.View, Slug: n.Slug, Status: Draft, lot: int64(tx.Roll())}}
	if err := t.adopt(n.withNamedGroups()); err != nil {
		return nil, err
	}
	if err := cmp.Or(b.RequireOpen(), text.CheckSlug(n.Slug),
		apperr.CheckChoice("status", cmp.Or(n.Status, Draft), Draft, Open, Running)); err != nil {
		return nil, err
	}
	var count, namesakes int
	err = tx.Row(`SELECT COUNT(*), COUNT(*) FILTER (WHERE slug = $2) FROM tournaments WHERE community_id = $1`, b.Community, n.Slug).
		Scan(&count, &namesakes)
	switch {
	case err != nil:
		return nil, err
	case namesakes > 0:
		return nil, apperr.Conflict("slug_taken").With("Slug", n.Slug).At("slug")
	case count >= MaxTournaments:
		return nil, apperr.Conflict("too_many_tournaments").Int("Limit", MaxTournaments)
	}
	ids, err := db.NewIDs[id.Tournament](tx, "tournaments", 1)
	if err != nil {
		return nil, err
	}
	t.ID = ids[0]
	if err := t.save(); err != nil {
		return nil, err
	}
	return t, t.log("tournament_created")
}

// withNamedGroups gives a first stage that does not say how many groups it has as many as its entrants name.
func (n NewTournament) withNamedGroups() Plan {
	if len(n.Stages) == 0 || n.Stages[0].Groups != 0 || !n.Stages[0].Format.Takes("groups") {
		return n.Plan
	}
	n.Stages = slices.Clone(n.Stages)
	for _, entry := range n.Entrants {
		group, _ := bracket.ParseGroup(entry.Group) // which addEntries refuses
		n.Stages[0].Groups = max(n.Stages[0].Groups, group)
	}
	return n.Plan
}

// Update changes a tournament. Once it has started, its stages, seeding, capacity and team size are fixed.
func (s *Service) Update(ctx context.Context, by actor.Actor, ref Ref, seen terms.Digest, change func(*Plan) error) (View, error) {
	return s.change(ctx, by, ref, community.Moderate, func(t *loaded) error {
		before, plan := t.Plan(), t.Plan()
		plan.Stages, plan.Prizes = slices.Clone(plan.Stages), slices.Clone(plan.Prizes)
		if err := cmp.Or(seen.Check(before.Terms()), t.require(t.Status != Cancelled)); err != nil {
			return err
		}
		if err := change(&plan); err != nil {
			return err
		}
		if err := t.adopt(plan); err != nil {
			return err
		}
		if err := t.log("tournament_changed"); err != nil {
			return err
		}
		if t.Started() {
			if before.fixedPart() != t.fixedPart() {
				return apperr.Conflict("tournament_drawn")
			}
			return t.follow(bracket.Slot{}, fixture.Keep)
		}
		if t.Status == Draft && len(t.entrants) > 1 && before.fixedPart() != t.fixedPart() {
			return bracket.Check(t.Stages, entriesOf(t.starters()))
		}
		return nil
	})
}

func (s Settings) fixedPart() terms.Digest {
	s.Description, s.Prizes, s.Hold = "", nil, false
	return terms.Of(s)
}

// Again gives a tournament like this one, a week later, with no entrants. It has the prizes only for an actor who may set them.
func (t Tournament) Again() NewTournament {
	n := NewTournament{Board: t.Board.Slug, Plan: t.Plan()}
	n.Stages = slices.Clone(n.Stages)
	for i, stage := range n.Stages {
		if !stage.FirstRoundAt.IsZero() {
			n.Stages[i].FirstRoundAt = stage.FirstRoundAt.In(t.Board.Access.Zone()).AddDate(0, 0, 7).UTC()
		}
	}
	if !t.Board.Access.May(community.ManageEconomy) {
		n.Prizes = nil
	}
	return n
}

// FreeSlug makes a slug of a name that no tournament of a community has yet.
func (s *Service) FreeSlug(ctx context.Context, by actor.Actor, slug, name string) (string, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (string, error) { return freeSlug(tx, by, slug, name) })
}

func freeSlug(tx *db.Tx, by actor.Actor, slug, name string) (string, error) {
	a, err := community.Authorize(tx, by, slug, community.Moderate)
	if err != nil {
		return "", err
	}
	taken, err := db.Column[string](tx, `SELECT slug FROM tournaments WHERE community_id = $1`, a.ID)
	return text.FreeSlug(name, "cup", func(slug string) bool { return slices.Contains(taken, slug) }), err
}
