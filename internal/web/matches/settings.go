package matches

import (
	"cmp"
	"maps"
	"math"
	"net/url"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/pickup"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/boardui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// A planForm is the form that makes a queue, or changes one.
type planForm struct {
	request.Form
	Access community.Access
	// Boards are those that a new one can be on. Editing is nil for a new one.
	Boards  []board.View
	Editing *matchmaking.QueueView
}

func openPlan(v *request.Visit) (s planForm, err error) {
	s.Form = request.Form{Values: url.Values{}, Language: v.Language}
	if s.Access, err = v.App.Communities.Get(v.Context(), v.Actor, v.Community(), community.ManageBoards); err != nil {
		return s, err
	}
	if queueRef(v).Queue == "" {
		s.Boards, err = boardui.VersusBoards(v)
		return s, err
	}
	q, err := v.App.Matches.Queue(v.Context(), v.Actor, queueRef(v))
	s.Editing = &q
	return s, err
}

func (s planForm) render(v *request.Visit) error { return v.RenderForm(s.Form, planPage(s)) }

// submit gives a posted plan to work, and shows it again if that is refused.
func submit(v *request.Visit, work func(planForm) error) error {
	s, err := openPlan(v)
	if err != nil {
		return err
	}
	return v.Submit(func(form request.Form) error {
		s.Form = form
		if err := work(s); err != nil {
			return err
		}
		return v.Done(urls.Play(s.Access.Slug), i18n.M("web.tournament.saved"))
	}, func(form request.Form) error {
		s.Form = form
		return s.render(v)
	})
}

func showNew(v *request.Visit) error {
	s, err := openPlan(v)
	if err != nil {
		return err
	}
	s.fill(matchmaking.Plan{Settings: matchmaking.Settings{Sides: 2, SideSize: 1, Teams: matchmaking.Balanced}})
	return s.render(v)
}

func create(v *request.Visit) error {
	return submit(v, func(s planForm) error {
		n := matchmaking.NewQueue{Board: s.Get("board")}
		if err := s.read(&n.Plan); err != nil {
			return err
		}
		_, err := v.App.Matches.CreateQueue(v.Once(), v.Actor, s.Access.Slug, n)
		return err
	})
}

func showSettings(v *request.Visit) error {
	s, err := openPlan(v)
	if err != nil {
		return err
	}
	s.fill(s.Editing.Plan)
	s.Set(request.TermsField, string(s.Editing.Terms()))
	return s.render(v)
}

func saveSettings(v *request.Visit) error {
	return submit(v, func(s planForm) error {
		_, err := v.App.Matches.UpdateQueue(v.Context(), v.Actor, queueRef(v), s.Terms(), s.read)
		return err
	})
}

func askToDelete(v *request.Visit) error {
	s, err := openPlan(v)
	if err != nil {
		return err
	}
	return v.Render(deletePage(*s.Editing))
}

func deleteQueue(v *request.Visit) error {
	err := v.App.Matches.DeleteQueue(v.Context(), v.Actor, queueRef(v))
	return adminui.Conclude(v, urls.Play(v.Community()), i18n.M("queue.deleted"), err)
}

func (s planForm) fill(p matchmaking.Plan) {
	maps.Copy(s.Values, url.Values{
		"name": {p.Name}, "sides": {strconv.Itoa(p.Sides)}, "side_size": {strconv.Itoa(p.SideSize)}, "teams": {string(p.Teams)},
		"captains": {string(p.Captains)}, "pick_order": {p.PickOrder}, "maps": {strings.Join(p.Maps, "\n")}, "map_choice": {string(p.MapChoice)},
		"role": {p.Role}, "tiers": p.Tiers, "ready_check": {adminui.Tick(p.ChecksReady())}, "closest": {adminui.Tick(p.Closest)},
		"thread": {adminui.Tick(p.HasThread())}, "voice": {adminui.Tick(p.Voice)},
	})
	for name, rating := range map[string]*float64{"min_rating": p.MinRating, "max_rating": p.MaxRating} {
		if rating != nil {
			exact := score.Score(math.Round(*rating * float64(score.One)))
			s.Set(name, s.Language.Number(*rating, exact.Decimals()))
		}
	}
}

func (s planForm) read(p *matchmaking.Plan) (err error) {
	p.Name, p.PickOrder, p.Maps, p.Tiers = s.Get("name"), s.Text("pick_order"), matchmaking.ParseMaps(s.Get("maps")), s.Values["tiers"]
	p.Teams, p.Captains = matchmaking.Teams(s.Get("teams")), matchmaking.CaptainChoice(s.Get("captains"))
	p.MapChoice, p.ReadyCheck, p.Closest = matchmaking.MapChoice(s.Get("map_choice")), new(s.Checked("ready_check")), s.Checked("closest")
	if s.Access.DiscordServer != "" {
		p.Role, p.Thread, p.Voice = s.Get("role"), new(s.Checked("thread")), s.Checked("voice")
	}
	var errs [4]error
	p.Sides, errs[0] = s.Int("sides", 2, 2, pickup.MaxSides)
	p.SideSize, errs[1] = s.Int("side_size", 1, 1, pickup.MaxSideSize)
	p.MinRating, errs[2] = s.rating("min_rating")
	p.MaxRating, errs[3] = s.rating("max_rating")
	return cmp.Or(errs[:]...)
}

func (s planForm) rating(name string) (*float64, error) {
	if s.Text(name) == "" {
		return nil, nil //nolint:nilnil // no bound
	}
	typed, err := score.ParseTyped(s.Language, s.Text(name))
	return new(typed.Float()), apperr.At(name, err)
}
