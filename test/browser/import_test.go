package browser_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/platform/progress"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

func TestTheBarFollowsAnImport(t *testing.T) {
	s, b := startPublic(t)
	token, pages := adminScene(t, s)
	tab := b.Tab(t, browser.Options{Screen: browser.Phone()})
	tab.SignIn(token)
	tab.Open(pages["admin-import-preview"])

	// The form stays, and an import that stops at its first report stands in for the one that it would start.
	reported, seen := make(chan int), make(chan struct{})
	var importing sync.WaitGroup
	defer importing.Wait()
	defer close(seen)
	importing.Go(func() {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		defer close(reported)
		observed := progress.With(ctx, func(done, _ int) {
			if done > 0 && ctx.Err() == nil {
				reported <- done
				<-seen
				stop()
			}
		})
		_, _ = s.Imports.Import(observed, s.Operator, importer.Request{
			Board: board.Ref{Community: "club", Board: "chess"},
			File:  strings.NewReader("winner,loser\n" + strings.Repeat("Bia,Caio\n", 3000)),
		})
	})
	done := <-reported
	shown := tab.Eval(`() => new Promise((resolve) => {
		const form = document.getElementById("confirm-import"), bar = form.querySelector("progress");
		new MutationObserver(() => resolve([bar.checkVisibility(), bar.value, bar.max].join())).observe(bar, { attributes: true });
		form.addEventListener("submit", (event) => event.preventDefault());
		form.elements.skip.click();
		form.querySelector("button").click();
	})`)
	apptest.Equal(t, shown, fmt.Sprintf("true,%d,3001", done)) // with the result that the board had
	tab.Inspect("admin-import-progress")
}

func TestAChangedColumnIsPreviewedBeforeItIsImported(t *testing.T) {
	s, b := startPublic(t)
	token, pages := adminScene(t, s)
	eachScreen(t, b, func(tab *browser.Tab) {
		tab.SignIn(token)
		tab.Open(pages["admin-import-preview"])
		disabled := tab.Eval(`() => {
			const field = document.getElementById("field-column4");
			field.value = "note";
			field.dispatchEvent(new Event("change", { bubbles: true }));
			return String(document.querySelector("#confirm-import button").disabled);
		}`)
		if disabled != "true" {
			t.Error("a change that was not previewed can be imported")
		}
		tab.Follow("#adjust-import button")
		if kept := tab.Eval(`() => document.getElementById("field-column4").value`); kept != "note" {
			t.Errorf("the column is %q", kept)
		}
	})
}

func pasteForChess(tab *browser.Tab, rows string) {
	tab.Eval(fmt.Sprintf(`() => {
		document.getElementById("field-board").value = "chess";
		return document.getElementById("field-rows").value = %q;
	}`, rows))
}

func TestPastedRowsAreAskedAboutAndCorrected(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	token, pages := adminScene(t, s)
	const rows = "Dag\tEen\tTwee\tRust 1\tRust 2\tEind 1\tEind 2\n" +
		"01/02/2020\tAna\tBia\t1\t0\t2\t3\n02/02/2020\tBia\tCaio\t0\t0\t4\t1\n03/02/2020\tCaio\tAna\t0\t1\t3\t1\n"
	apptest.Must(s.Imports.Import(t.Context(), s.Operator, importer.Request{
		Board: board.Ref{Community: "club", Board: "chess"},
		File:  strings.NewReader("date,p1,p2,result\n2020-02-01,Ana,Bia,3-2\n2020-02-02,Bia,Caio,4-1\n2020-02-02,Ana,Caio,1-0"),
	}))(t)
	eachScreen(t, b, func(tab *browser.Tab) {
		check := func(name string) {
			tab.Inspect(name)
			axe.Check(tab, name)
		}
		tab.SignIn(token)
		tab.Open(pages["admin-imports"])
		pasteForChess(tab, rows)
		check("admin-import-pasted")
		tab.Follow("form[enctype] button")
		check("admin-import-questions")
		tab.Eval(`() => String(["answer1", "answer2"].map((name) => document.getElementsByName(name)[0].click()))`)
		tab.Follow("#answer-import button")
		check("admin-import-corrections")
		shown := tab.Eval(`() => document.getElementById("confirm-import").textContent`)
		if !strings.Contains(shown, "3–2") || !strings.Contains(shown, "→") {
			t.Errorf("the preview says %q", shown)
		}
	})
}

func TestTheFirstAnswerReadsAScorePadAndRunningTotals(t *testing.T) {
	s, b := startPublic(t)
	token, pages := adminScene(t, s)
	eachScreen(t, b, func(tab *browser.Tab) {
		tab.SignIn(token)
		for _, c := range []struct{ name, rows, score string }{
			{"score-pad", "game,player,birds,eggs,food|1,Ana,40,12,1|1,Bia,35,20,3|2,Ana,44,9,7|2,Bia,31,16,2", "60–49"},
			{"running-totals", "Ana,Bia|14,4|19,16|27,17|35,25|42,32|51,41|60,50|66,56|75,65", "12–5"},
		} {
			tab.Open(pages["admin-imports"])
			pasteForChess(tab, strings.ReplaceAll(c.rows, "|", "\n"))
			tab.Follow("form[enctype] button")
			tab.Inspect("admin-import-" + c.name + "-question")
			tab.Eval(`() => String(document.getElementsByName("answer1")[0].click())`)
			tab.Follow("#answer-import button")
			tab.Inspect("admin-import-" + c.name)
			if shown := tab.Eval(`() => document.querySelector("main").textContent`); !strings.Contains(shown, c.score) {
				t.Errorf("the preview of %s says %q", c.name, shown)
			}
		}
	})
}

func TestAnUnknownWordIsGivenItsMeaning(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	token, pages := adminScene(t, s)
	const rows = "Spring cup, 2 March\nhome,away,result\nAna,Bia,2-1\nBia,Caio,Even\nCaio,Ana,1-0 (gestaakt)\nAna,Duda,Even\nDuda,Bia,0-2"
	eachScreen(t, b, func(tab *browser.Tab) {
		tab.SignIn(token)
		tab.Open(pages["admin-imports"])
		pasteForChess(tab, rows)
		tab.Follow("form[enctype] button")
		tab.Inspect("admin-import-word")
		axe.Check(tab, "admin-import-word")
		tab.Eval(`() => document.getElementById("field-replace1").value = "Even=draw"`)
		tab.Follow("#adjust-import button")
		tab.Inspect("admin-import-word-answered")
		if shown := tab.Eval(`() => document.querySelector("main").textContent`); !strings.Contains(shown, "Ana · Duda · draw") {
			t.Errorf("the preview says %q", shown)
		}
	})
}
