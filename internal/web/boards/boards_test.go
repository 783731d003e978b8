package boards_test

import (
	"bufio"
	"fmt"
	"image/png"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/components/live"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestPagingSearchAndFindMe(t *testing.T) {
	apptest.Each(t, func(t *testing.T, s *apptest.Site) {
		ref := s.Board("club/quiz", standing.Classic, board.Settings{})
		for i := 1; i <= 60; i++ {
			s.Record(ref, fmt.Sprintf("José%02d %d", i, 100-i))
		}
		visitor, path := webtest.NewClient(t, webtest.Serve(t, s)), urls.Board(ref)
		visitor.Get(path+"?page=2").Is(http.StatusOK, "26 José26", "26–50 of 60").
			Lacks("José25").Holds("image.png?lang=en&amp;page=2")
		visitor.Get(path+"?page=9").Is(http.StatusOK, "The list ends before this page")
		visitor.Get(path+"?search=jose4").Is(http.StatusOK, "40 José40", "49 José49").Lacks("José39")
		visitor.Get(path+"?search=jos%C3%A930&find=1").Is(http.StatusOK, "18–42 of 60").
			Holds(`<tr aria-current="true" id="sought">`).Holds(`rel="next" href="/c/club/b/quiz?page=2"`)
		visitor.Get(path+"?around=Nobody").Is(http.StatusNotFound, "“Nobody” is not a member", "1 José01").Holds(`value="Nobody"`)
		visitor.Get(path+"?search=&find=1").Is(http.StatusUnprocessableEntity, "Type your name")
	})
}

func TestEachTypeShowsItsOwnFigures(t *testing.T) {
	apptest.Each(t, func(t *testing.T, s *apptest.Site) {
		pages, visitor := webtest.Scene(t, s), webtest.NewClient(t, webtest.Serve(t, s))
		for name, phrases := range map[string][]string{
			"elo":          {"Ana Master", "Expert 1510 or better", "25% of the way to 1500"},
			"season":       {"final standings of season 1", "1 Bia Master"},
			"glicko":       {"marks a provisional rating"},
			"league":       {"Ana 1 W · 1 D · 0 L · +2 2 1 1 0 5 3 +2 W1 4"},
			"time":         {"1:23.456", "1:02:03.500", "fastest time"},
			"image":        {"Sunset Ana Stars 6.25 1 vote"},
			"head-to-head": {"Won 1 Drawn 0 Lost 2"},
			"chances":      {"Robo bot", "Mean rating"},
			"empty":        {"Report a result to get on the board"},
		} {
			visitor.Get(pages[name]).Is(http.StatusOK, phrases...)
		}
		visitor.Get(pages["highscore"]).Lacks("medal")
	})
}

func TestBadParametersAreNamed(t *testing.T) {
	apptest.Each(t, func(t *testing.T, s *apptest.Site) {
		ref := s.Board("club/chess", standing.Elo, board.Settings{})
		s.Board("club/quiz", standing.Classic, board.Settings{})
		ana := s.Record(ref, "Ana > Bia").Seats[0].Player.ID
		visitor := webtest.NewClient(t, webtest.Serve(t, s))
		for path, phrase := range map[string]string{
			"chess?page=x":                               "“page” must be a whole number",
			"chess?page=99999999999999999999":            "“page” must be from 1",
			"chess?season=-1":                            "“season” must be from 0",
			"chess?search=%00":                           "“Player's name” holds a control character",
			"chess?search=" + strings.Repeat("a", 101):   "“Player's name” is too long",
			"chess/image.png?player=me":                  "“player” must be a whole number",
			"chess/embed?rows=101":                       "“rows” must be from 1 to 100",
			"chess/results?page=0":                       "“page” must be from 1",
			"chess/events?after=x":                       "“after” must be a whole number",
			"chess/chances?first=Ana&second=ana":         "Ana is named twice",
			"chess/teams?names=Ana":                      "from 2 to 20 players",
			"quiz/chances":                               "does not work on a board of the type Points",
			fmt.Sprintf("chess/p/%d?against=Ana", ana):   "Ana is named twice",
			fmt.Sprintf("chess/p/%d?season=winter", ana): "“season” must be a whole number",
		} {
			visitor.Get("/c/club/b/"+path).Is(http.StatusUnprocessableEntity, phrase)
		}
		for path, phrase := range map[string]string{
			"darts": "no board “darts”", "chess?season=2": "seasons go from 1 to 1", "chess/p/x": "no page", "chess/p/999": "",
			"chess?around=%ff%00": "is not a member",
		} {
			visitor.Get("/c/club/b/"+path).Is(http.StatusNotFound, phrase)
		}
		visitor.Get("/c/club/b/chess/teams?player=Ana&names=Zed").Is(http.StatusNotFound, "“Zed” is not a member").
			Holds(`value="Ana" checked`).Holds("Zed</textarea>")
	})
}

func TestThePictureChangesOnlyWithTheBoard(t *testing.T) {
	apptest.Each(t, func(t *testing.T, s *apptest.Site) {
		ref := s.Board("club/chess", standing.Elo, board.Settings{})
		visitor, path := webtest.NewClient(t, webtest.Serve(t, s)), urls.Board(ref)+"/image.png"
		empty := visitor.Get(path).Is(http.StatusOK)
		visitor.Header.Set("If-None-Match", empty.Header.Get("ETag"))
		visitor.Get(path).Is(http.StatusNotModified)
		s.Record(ref, "Ana > Bia")
		if size := apptest.Must(png.DecodeConfig(strings.NewReader(visitor.Get(path).
			Is(http.StatusOK).Body)))(t); size.Width != 800 {
			t.Errorf("the picture is %d wide", size.Width)
		}
	})
}

func TestTheEmbeddedViewMayBeFramed(t *testing.T) {
	s := apptest.Open(t, dbtest.SQLite(t), dbtest.NewClock())
	ref := s.Board("club/chess", standing.Elo, board.Settings{})
	s.Record(ref, "Ana > Bia > Caio")
	embed := webtest.NewClient(t, webtest.Serve(t, s)).Get(urls.Board(ref) + "/embed?rows=2&transparent=1")
	embed.Is(http.StatusOK, "2 Bia").Lacks("Caio").Lacks("<form").Holds(`class="embed transparent"`)
	if policy := embed.Header.Get("Content-Security-Policy"); policy == "" || strings.Contains(policy, "frame-ancestors") {
		t.Errorf("the content policy is %q", policy)
	}
}

func TestStreamsTellOfChangesAndAreCapped(t *testing.T) {
	s := apptest.Open(t, dbtest.SQLite(t), dbtest.NewClock())
	ref := s.Board("club/chess", standing.Elo, board.Settings{})
	address, client := webtest.Serve(t, s), &http.Client{Timeout: time.Minute}
	open := func() (*bufio.Scanner, int) {
		response, err := client.Get(address + urls.Board(ref) + "/events")
		apptest.Check(t, err)
		t.Cleanup(func() { response.Body.Close() })
		return bufio.NewScanner(response.Body), response.StatusCode
	}
	events, _ := open()
	s.Record(ref, "Ana > Bia")
	for !strings.HasPrefix(events.Text(), "data: ") {
		if !events.Scan() {
			t.Fatal("the stream ended: ", events.Err())
		}
	}
	for n := 2; n <= live.MaxStreamsPerVisitor+1; n++ {
		if _, status := open(); (status == http.StatusTooManyRequests) != (n > live.MaxStreamsPerVisitor) {
			t.Fatalf("stream %d answered %d", n, status)
		}
	}
}
