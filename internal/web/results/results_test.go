package results_test

import (
	"net/http"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
)

func TestAReceiptKeepsItsArithmeticWhenTheRulesChange(t *testing.T) {
	apptest.Each(t, func(t *testing.T, s *apptest.Site) {
		ref := s.Board("club/chess", standing.Elo, board.Settings{})
		visitor, path := webtest.NewClient(t, webtest.Serve(t, s)), urls.Result(s.Record(ref, "Ana > Bia").ID)
		sums := []string{
			"1 / (1 + 10^((1500.0 − 1500.0) / 400)) = 0.50", "32 × (1 − 0.50) = +16.0", "32 × (0 − 0.50) = −16.0", "K factor 32",
		}
		visitor.Get(path).Is(http.StatusOK, sums...).Lacks("Replayed")

		apptest.Must(s.Boards.Update(t.Context(), s.Operator, ref, func(d *board.Details) { d.Settings.Rating.K = 10 }))(t)
		visitor.Get(path).Is(http.StatusOK, append(sums, "Replayed since: 1500.0 → 1505.0 (+5.0)")...)
		visitor.Get(path+"?lang=pt-BR").Is(http.StatusOK, "32 × (1 − 0,50) = +16,0")
	})
}

func TestEachKindOfReceipt(t *testing.T) {
	apptest.Each(t, func(t *testing.T, s *apptest.Site) {
		pages, visitor := webtest.Scene(t, s), webtest.NewClient(t, webtest.Serve(t, s))
		for name, phrases := range map[string][]string{
			"receipt-edited": {
				"18 Jun 2026, 10:00", "First side's advantage +30", "32 × 1.102 × (1 − 0.491) = +17.9", "The sheet was misread.",
				"Revision 1: Settled", "1. Bia (2) 1511.0 → 1519.7", "Revision 1: Reversed", "Revision 2: Settled",
			},
			"receipt-cancelled": {"has been undone", "Reason: " + webtest.Markup, "Reversed · The operator"},
			"glicko-receipt":    {"Deviation 350.0 →"},
			"league-receipt":    {"Table points 1 + 3 = 4", "Points for a win 3"},
			"classic-receipt":   {"Total 12.5 − 3 = 9.5"},
			"highscore-receipt": {"Personal best stays at 900"},
			"time-receipt":      {"New personal best 1:25.200 → 1:23.456"},
			"image-receipt-1":   {"(5 × 5.5 + 7) / (5 + 1) = 5.75"},
		} {
			visitor.Get(pages[name]).Is(http.StatusOK, phrases...)
		}
	})
}

func TestAReportIsPrivateUntilApprovedAndGoneOnceDeleted(t *testing.T) {
	apptest.Each(t, func(t *testing.T, s *apptest.Site) {
		ref := s.Board("club/chess", standing.Elo, board.Settings{})
		ana, bia := s.Member("club", "Ana", community.Ordinary), s.Member("club", "Bia", community.Ordinary)
		draft := apptest.Game("Ana > Bia")
		draft.Picture = webtest.Picture(t, 0)
		report := result.Decision{Result: apptest.Must(s.Results.Report(t.Context(), ana, ref, draft))(t).ID}
		visitor, receipt, picture := webtest.NewClient(t,
			webtest.Serve(t, s)), urls.Result(report.Result), urls.Picture(report.Result)
		visitor.Get(receipt).Is(http.StatusOK, "Nickname or e-mail")
		visitor.Get(picture).Is(http.StatusOK, "Nickname or e-mail")

		apptest.Must(s.Results.Approve(t.Context(), bia, report))(t)
		visitor.Get(receipt).Is(http.StatusOK, "Reported by Ana", "Settled · Bia")
		file := visitor.Get(picture).Is(http.StatusOK)
		if file.Header.Get("Cache-Control") != "public, no-cache" || file.Header.Get("Content-Type") != "image/png" {
			t.Errorf("the picture came with %v", file.Header)
		}
		visitor.Header.Set("If-None-Match", file.Header.Get("ETag"))
		visitor.Get(picture).Is(http.StatusNotModified)

		apptest.Must(s.Results.Delete(t.Context(), s.Operator, report))(t)
		visitor.Get(receipt).Is(http.StatusNotFound)
		visitor.Get(picture).Is(http.StatusNotFound)
	})
}
