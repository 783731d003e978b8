package images_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"sync"
	"testing"

	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/cosmetic"
)

var awkwardNames = []string{
	strings.Repeat("W", 32),
	strings.Repeat("Maria da Conceição ", 6)[:100],
	"Дмитрий Шостакович",
	"لاعب 123 محترف",
	"さくら・山田太郎",
	"𝓕𝓪𝓷𝓬𝔂 𝕹𝖆𝖒𝖊 ｗｉｄｅ ⓐ🅑🅲",
	"1️⃣ #️⃣ 👨‍👩‍👧‍👦 🇧🇷 👍🏽 ❤️ ⚡",
	"Z̷̢̛͖͓̰̈́̈́͛a̶̧͙͎̓̈́̚l̴̡̗̮̋̈́̕g̵̨̱͓̈́̿͝o̸̢̜̓̈́͠" + strings.Repeat("\u0489\u0301", 40),
	strings.Repeat("عبد الرحمن ", 9),
	"Ana لاعب 42 pro",
	strings.Repeat("🔥", 40),
	"★ ᴛɪɴʏ ツ 한글 שלום",
	"two\nlines \u202eabc\x00\xff",
	strings.Repeat("﷽", 20),
	"",
}

func board(rows int) images.Board {
	names := []string{"Ana_77", "João Pedro", "Capivara Veloz", "Beatriz", "xX_Tucano_Xx", "Conceição", "Rafa"}
	b := images.Board{
		Title: "Friday Night Chess", Subtitle: "Clube do Tabuleiro · Season 3",
		Footer: "placar.example/c/clube · 128 players", Empty: "No results yet. Report the first!",
	}
	for i := range rows {
		row := images.Row{
			Position: i + 1, Name: names[i%len(names)], Detail: fmt.Sprintf("%d W · %d D · %d L", 40-i, i%3, 3+i),
			Value: fmt.Sprintf("1,%d", 912-17*i), Highlight: i == 6,
		}
		if i < 3 {
			row.Medal = i + 1
		}
		if i%4 == 0 {
			row.Tag = "Diamond"
		}
		b.Rows = append(b.Rows, row)
	}
	return b
}

func paint(t *testing.T, painter *images.Painter, b images.Board) *image.RGBA {
	t.Helper()
	file, err := painter.Board(t.Context(), b)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture.(*image.RGBA)
}

// changed is the smallest rectangle that holds every difference.
func changed(a, b *image.RGBA) (area image.Rectangle) {
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if a.RGBAAt(x, y) != b.RGBAAt(x, y) {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

func TestNoNameReachesTheValueOrAnotherRow(t *testing.T) {
	painter := images.New()
	for _, medal := range []int{0, 1} {
		with := func(name, tag, value string) *image.RGBA {
			row := images.Row{Position: 1, Medal: medal, Name: name, Tag: tag, Value: value}
			return paint(t, painter, images.Board{Rows: []images.Row{row}})
		}
		const score = "1,000,000,000,000.001"
		blank := with("", "", score)
		value := changed(blank, with("", "", ""))
		for _, name := range awkwardNames {
			ink := changed(blank, with(name, name, score))
			if name != "" && (ink.Empty() || ink.Max.X >= value.Min.X || ink.Dy() > 50) {
				t.Errorf("%q covers %v, and the value %v", name, ink, value)
			}
		}
	}
}

func TestEveryFieldShows(t *testing.T) {
	painter := images.New()
	for field, change := range map[string]func(*images.Board){
		"title":        func(b *images.Board) { b.Title = "Other" },
		"subtitle":     func(b *images.Board) { b.Subtitle = "Other" },
		"footer":       func(b *images.Board) { b.Footer = "Other" },
		"medal":        func(b *images.Board) { b.Rows[1].Medal = 1 },
		"medal detail": func(b *images.Board) { b.Rows[1].Detail = "Other" },
		"position":     func(b *images.Board) { b.Rows[3].Position = 3 },
		"detail":       func(b *images.Board) { b.Rows[3].Detail = "Other" },
		"tag":          func(b *images.Board) { b.Rows[3].Tag = "bot" },
		"highlight":    func(b *images.Board) { b.Rows[3].Highlight = true },
	} {
		b := board(4)
		before := paint(t, painter, b)
		change(&b)
		if changed(before, paint(t, painter, b)).Empty() {
			t.Errorf("the %s does not show", field)
		}
	}
	if changed(paint(t, painter, images.Board{}), paint(t, painter, images.Board{Empty: "Nobody yet"})).Empty() {
		t.Error("an empty board says nothing")
	}
}

func TestTooManyRows(t *testing.T) {
	if _, err := images.New().Board(t.Context(), board(images.MaxRows+1)); err == nil {
		t.Error("no error")
	}
}

func TestPaintingConcurrently(t *testing.T) {
	painter := images.New()
	want, _ := images.New().Board(t.Context(), board(5))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if got, err := painter.Board(t.Context(), board(5)); err != nil || !bytes.Equal(got, want) {
				t.Errorf("a different picture, or %v", err)
			}
		})
	}
	group.Wait()
}

func BenchmarkBoard(b *testing.B) {
	painter, full := images.New(), board(images.MaxRows)
	for b.Loop() {
		file, err := painter.Board(b.Context(), full)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(file)), "bytes/picture")
	}
}

func TestEachPartOfALookShowsOnTheTopThreeAndBelow(t *testing.T) {
	painter := images.New()
	plain := paint(t, painter, board(5))
	for _, worn := range []cosmetic.Look{{Emoji: "🔥"}, {Color: "#5ee6a8"}, {Prestige: 2}} {
		for _, row := range []int{0, 4} {
			b := board(5)
			b.Rows[row].Look = worn
			picture := paint(t, painter, b)
			if bytes.Equal(picture.Pix, plain.Pix) ||
				bytes.Contains(picture.Pix, []byte{0x5e, 0xe6, 0xa8, 0xff}) != (worn.Color != "") {
				t.Errorf("row %d does not show %+v", row+1, worn)
			}
		}
	}
}
