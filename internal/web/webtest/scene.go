package webtest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/test/apptest"
)

// Names that a page must show as they are, without breaking.
const (
	Markup      = `<img/src=x><b>"&'`
	RightToLeft = "مريم الأولى 🎲"
)

// Longest is a name at the limit, with nowhere to break.
func Longest() string { return strings.Repeat("W", community.MaxMemberName) }

// Scene fills the community "club" with every type of board, and gives the path of
// each kind of public page by a name that suits a file.
func Scene(tb testing.TB, s *apptest.Site) map[string]string {
	tb.Helper()
	sc := scene{s, tb, map[string]string{"home": "/", "community": "/c/club", "community-empty": "/c/" + s.Community("quiet")}}
	apptest.Must(s.Communities.Update(tb.Context(), s.Operator, s.Community("club"), func(c *community.Settings) {
		c.Name, c.Description, c.TimeZone = "Clube do Tabuleiro", "Board games on Thursdays. "+Markup, "America/Sao_Paulo"
	}))(tb)
	sc.chess()
	sc.otherTypes()
	sc.gallery()
	return sc.pages
}

type scene struct {
	*apptest.Site
	tb    testing.TB
	pages map[string]string
}

// play records games a day apart, and notes the board's pages under a name.
func (s scene) play(name string, ref board.Ref, games ...string) (last result.Receipt) {
	for _, game := range games {
		s.Clock.Advance(24 * time.Hour)
		last = s.Record(ref, game)
	}
	s.pages[name] = urls.Board(ref)
	s.pages[name+"-player"] = urls.Player(ref, last.Seats[0].Player.ID)
	s.pages[name+"-receipt"] = urls.Result(last.ID)
	return last
}

func (s scene) chess() {
	ctx := s.tb.Context()
	ref := s.Board("club/chess", standing.Elo, board.Settings{
		Rating: rating.Settings{Advantage: 30, Margin: true, Pull: &rating.Pull{Share: 0.25}},
		Tiers:  []board.Tier{{Label: "Master", Position: 1}, {Label: "Expert", Value: new(1510.0)}},
	})
	apptest.Must(s.Players.Create(ctx, s.Operator, player.Draft{Nickname: "Robo", Regular: true}))(s.tb)
	s.Member("club", "Robo", community.Ordinary)
	s.Member("club", "Ana", community.Ordinary)
	s.play("elo", ref, "Bia > Ana")
	s.Clock.Advance(time.Hour)
	apptest.Must(s.Boards.EndSeason(ctx, s.Operator, ref, time.Time{}))(s.tb)
	early := s.play("elo", ref, "Caio > Ana")
	edited := s.play("elo", ref, "Bia 2, Ana 1")
	cancelled := s.play("elo", ref, "Caio > Bia")
	s.play("elo", ref, Longest()+" > Caio", Longest()+" > Bia", Markup+" = "+RightToLeft, "Ana > Robo", "Ana+Bia > Caio+"+Markup,
		"Bia > "+RightToLeft+" > Caio > "+Markup+" > "+Longest()+" > Ana", "Ana 4, "+Longest()+" 1")

	correction := apptest.Game("Ana 3, Bia 1")
	correction.Note, correction.Picture = "The sheet was misread.\n"+Markup, Picture(s.tb, 0)
	apptest.Must(s.Results.Edit(ctx, s.Operator, result.Decision{Result: edited.ID}, correction))(s.tb)
	apptest.Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: cancelled.ID, Reason: Markup}))(s.tb)
	apptest.Must(s.Results.Edit(ctx, s.Operator, result.Decision{Result: early.ID}, apptest.Game("Ana > Caio")))(s.tb)

	path := urls.Board(ref)
	s.pages["receipt-edited"], s.pages["receipt-cancelled"] = urls.Result(edited.ID), urls.Result(cancelled.ID)
	s.pages["season"], s.pages["around"], s.pages["search-empty"] = path+"?season=1", path+"?around=bia", path+"?search=zzz"
	s.pages["results"], s.pages["embed"] = path+"/results", path+"/embed?rows=5&transparent=1"
	s.pages["week"], s.pages["week-embed"] = path+"?period=week", path+"/embed?period=week"
	s.pages["win-rate"] = path + "?from=2020-01-01&sort=win_rate&min_results=2"
	s.pages["head-to-head"] = s.pages["elo-player"] + "?against=Bia"
	s.pages["chances-blank"], s.pages["teams-blank"] = path+"/chances", path+"/teams"
	s.pages["chances"] = urls.With(path+"/chances", url.Values{"first": {"Ana", Longest()}, "second": {Markup, "Robo"}})
	s.pages["teams"] = urls.With(path+"/teams", url.Values{"player": {"Ana", "Bia", RightToLeft}, "names": {"Caio\r\nRobo"}})
}

func (s scene) otherTypes() {
	glicko := rating.Settings{System: rating.Glicko2}
	s.play("glicko", s.Board("club/go", standing.Elo, board.Settings{Rating: glicko}), "Ana > Bia", Longest()+" > Ana")
	openSkill := rating.Settings{System: rating.OpenSkill}
	s.play("openskill", s.Board("club/catan", standing.Elo, board.Settings{Rating: openSkill}), "Ana > Bia > Caio = Duda")
	s.play("league", s.Board("club/futsal", standing.League, board.Settings{}), "Ana 2, Bia 2", "Caio 0, Bia 1", "Ana 3, Caio 1")
	s.play("classic", s.Board("club/quiz", standing.Classic, board.Settings{}), "Ana 12.5, Bia 999999999999.999, Caio 4", "Ana -3")
	s.play("highscore", s.Board("club/pinball", standing.Highscore, board.Settings{HideMedals: true}), "Ana 900", "Ana 700")
	s.play("time", s.Board("club/kart", standing.Time, board.Settings{}), "Ana 85.2, Bia 84.1, Caio 3723.5", "Ana 83.456")

	empty := s.Board("club/new", standing.Elo, board.Settings{})
	apptest.Must(s.Boards.Update(s.tb.Context(), s.Operator, empty, func(d *board.Details) {
		d.Name, d.Description = Longest(), Markup
	}))(s.tb)
	s.pages["empty"], s.pages["empty-results"], s.pages["empty-embed"] = urls.Board(empty), urls.Board(empty)+
		"/results", urls.Board(empty)+"/embed"
}

func (s scene) gallery() {
	ref := s.Board("club/art", standing.Image, board.Settings{})
	voter := s.Member("club", "Critic", community.Ordinary)
	for i, title := range []string{"Sunset", Markup, Longest(), "Harbour at night"} {
		draft := apptest.Game("Ana")
		draft.Seats[0].Place, draft.Note, draft.Picture = 0, title, Picture(s.tb, i)
		r := apptest.Must(s.Results.Report(s.tb.Context(), s.Operator, ref, draft))(s.tb)
		apptest.Must(s.Results.Vote(s.tb.Context(), voter, r.ID, 10-i))(s.tb)
		s.pages["image-player"], s.pages[fmt.Sprint("image-receipt-", i%2)] = urls.Player(ref,
			r.Seats[0].Player.ID), urls.Result(r.ID)
	}
	s.pages["image"] = urls.Board(ref)
}

// Picture is a small PNG, a different one for each shade.
func Picture(tb testing.TB, shade int) []byte {
	tb.Helper()
	canvas := image.NewRGBA(image.Rect(0, 0, 240, 160))
	for i := range 240 * 160 {
		x, y := i%240, i/240
		canvas.Set(x, y, color.RGBA{uint8(250 - y), uint8(x/2 + 40*shade), uint8(60*shade + y/3), 255})
	}
	var file bytes.Buffer
	apptest.Check(tb, png.Encode(&file, canvas))
	return file.Bytes()
}
