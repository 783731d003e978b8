package tournaments

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/boardui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// leastPrizeRows is how many places the form has prizes for, unless a tournament has one for a later place.
const leastPrizeRows = 4

// A planForm is the form that makes a tournament, or changes one. Its fields are named as a refusal names them.
type planForm struct {
	request.Form
	Access community.Access
	// Boards are those that a new one can be on. Editing is nil for a new one.
	Boards  []board.View
	Editing *tournament.View
	// Products can be prizes. HasPrizes says that the reader may set any.
	Products  []shop.ShownProduct
	HasPrizes bool
}

func openPlan(v *request.Visit) (s planForm, err error) {
	s.Form = request.Form{Values: url.Values{}, Language: v.Language}
	if s.Access, err = v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.Moderate); err != nil {
		return s, err
	}
	if s.Boards, err = boardui.VersusBoards(v); err != nil {
		return s, err
	}

	if !s.Access.May(community.ManageEconomy) {
		return s, nil
	}
	economy, err := v.App.Economy.Get(v.Context(), v.Actor, s.Access.Slug)
	if s.HasPrizes = economy.RequireLaunched() == nil; err != nil || !s.HasPrizes {
		return s, err
	}
	s.Products, err = v.App.Shop.Products(v.Context(), v.Actor, s.Access.Slug)
	return s, err
}

func showNew(v *request.Visit) error {
	s, err := openPlan(v)
	if err != nil {
		return err
	}
	n := tournament.NewTournament{Board: v.Query().Get("board")}
	n.Stages = []bracket.Stage{{Format: bracket.SingleElimination}}
	if like := v.Query().Get("like"); like != "" {
		original, err := v.App.Tournaments.Get(v.Context(), v.Actor, tournament.Ref{Community: s.Access.Slug, Tournament: like})
		if err != nil {
			return err
		}
		n = original.Again()
	}
	s.Set("board", n.Board)
	s.fill(n.Plan)
	return v.Render(newPage(s))
}

func create(v *request.Visit) error {
	s, err := openPlan(v)
	if err != nil {
		return err
	}
	return v.Submit(func(form request.Form) (err error) {
		s.Form = form
		n := tournament.NewTournament{Board: form.Get("board"), Status: tournament.Status(form.Get("status"))}
		if err := s.read(&n.Plan); err != nil {
			return err
		}
		if n.Entrants, err = tournament.ParseList(form.Get("entrants")); err != nil {
			return err
		}
		if n.Slug, err = v.App.Tournaments.FreeSlug(v.Context(), v.Actor, s.Access.Slug, n.Name); err != nil {
			return err
		}
		t, err := v.App.Tournaments.Create(v.Once(), v.Actor, s.Access.Slug, n)
		if err != nil {
			return atList(err, n.Entrants)
		}
		return v.Done(urls.Tournament(t.Ref()), t.Status.News())
	}, func(form request.Form) error {
		s.Form = form
		return v.RenderForm(form, newPage(s))
	})
}

func openSettings(v *request.Visit) (planForm, error) {
	s, err := openPlan(v)
	if err != nil {
		return s, err
	}
	t, err := v.App.Tournaments.Get(v.Context(), v.Actor, refOf(v))
	s.Editing = &t
	return s, err
}

func showSettings(v *request.Visit) error {
	s, err := openSettings(v)
	if err != nil {
		return err
	}
	s.fill(s.Editing.Plan())
	s.Set(request.TermsField, string(s.Editing.Plan().Terms()))
	return v.Render(settingsPage(s))
}

func saveSettings(v *request.Visit) error {
	s, err := openSettings(v)
	if err != nil {
		return err
	}
	return v.Submit(func(form request.Form) error {
		s.Form = form
		return correct(v, form, correctionQuestion(urls.Tournament(refOf(v))), func(ctx context.Context, _ fixture.Later) error {
			_, err := v.App.Tournaments.Update(ctx, v.Actor, refOf(v), form.Terms(), s.read)
			return err
		})
	}, func(form request.Form) error {
		s.Form = form
		return v.RenderForm(form, settingsPage(s))
	})
}

// isDrawn reports whether the stages, the seeding and the size can no longer change.
func (s planForm) isDrawn() bool { return s.Editing != nil && s.Editing.Started() }

func prizeField(place int, part string) string { return fmt.Sprintf("prize%d.%s", place, part) }

func (s planForm) prizeRows() (rows int) {
	for place := 1; place <= tournament.MaxPrizePlace; place++ {
		if place <= leastPrizeRows || s.Has(prizeField(place, "amount")) {
			rows = place
		}
	}
	return rows
}

// setWhole leaves a field empty for zero.
func (s planForm) setWhole(name string, value int) {
	if s.Set(name, ""); value != 0 {
		s.Set(name, strconv.Itoa(value))
	}
}

func (s planForm) fill(p tournament.Plan) {
	s.Set("name", p.Name)
	s.Set("description", p.Description)
	s.Set("seeding", string(p.Seeding))
	s.Set("hold", adminui.Tick(p.Hold))
	s.setWhole("capacity", p.Capacity)
	s.setWhole("team_size", p.TeamSize)
	for i, stage := range p.Stages {
		stageForm{s, i}.fill(stage)
	}
	for _, prize := range p.Prizes {
		s.setWhole(prizeField(prize.Place, "amount"), int(prize.Amount))
		s.setWhole(prizeField(prize.Place, "product"), int(prize.Product))
	}
}

// read changes the parts of a plan that the form has.
func (s planForm) read(p *tournament.Plan) (err error) {
	p.Name, p.Description, p.Hold = s.Get("name"), s.Get("description"), s.Checked("hold")
	if s.HasPrizes {
		if p.Prizes, err = s.readPrizes(); err != nil {
			return err
		}
	}
	if s.isDrawn() {
		return nil
	}
	p.Seeding, p.Stages = tournament.Seeding(s.Get("seeding")), nil
	for i := 0; i < bracket.MaxStages && s.Checked(stageForm{s, i}.name("format")); i++ {
		stage, err := stageForm{s, i}.read()
		if err != nil {
			return err
		}
		p.Stages = append(p.Stages, stage)
	}
	if p.Capacity, err = s.Int("capacity", 0, 2, bracket.MaxEntrants); err != nil {
		return err
	}
	p.TeamSize, err = s.Int("team_size", 0, 1, tournament.MaxTeamSize)
	return err
}

func (s planForm) readPrizes() (prizes []tournament.Prize, err error) {
	for place := 1; place <= s.prizeRows(); place++ {
		amount, errAmount := s.Int(prizeField(place, "amount"), 0, 0, tournament.MaxPrizeAmount)
		product, errProduct := s.Int(prizeField(place, "product"), 0, 1, math.MaxInt)
		if err := cmp.Or(errAmount, errProduct); err != nil {
			return nil, err
		}
		if amount != 0 || product != 0 {
			prizes = append(prizes, tournament.Prize{Place: place, Amount: money.Amount(amount), Product: id.Product(product)})
		}
	}
	return prizes, nil
}

// refusedInFold reports whether the refusal is of a field that is folded away.
func (s planForm) refusedInFold() bool {
	return s.Refusal != nil && !slices.Contains([]string{"", "name", "board", "entrants", "status"}, s.Refusal.Field)
}
