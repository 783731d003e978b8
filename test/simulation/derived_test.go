package simulation

import (
	"context"
	"fmt"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

// tagName is the one tag that games have, and tagValues are few enough that renaming often merges.
const tagName = "game"

var tagValues = []string{"Azul", "Catan", "Dixit", "Go"}

func (w *world) randomTag() string {
	if w.oneIn(5) {
		return ""
	}
	return pick(w, tagValues)
}

func tagsOf(value string) map[string]string {
	if value == "" {
		return map[string]string{}
	}
	return map[string]string{tagName: value}
}

// derive makes a board from the two kinds that have sides, or a total from any.
func (w *world) derive() {
	const most = 4
	if len(w.derived) == most {
		return
	}
	d := &derivedModel{slug: fmt.Sprint("derived-", len(w.derived)), kind: "elo", sources: w.boardModels[:2], sideSize: w.IntN(3) % 2}
	if w.oneIn(3) {
		d.kind, d.sources = "classic", w.boardModels[1:]
	}
	if w.oneIn(2) {
		d.tag = pick(w, tagValues)
	}
	from := board.Derivation{Tags: tagsOf(d.tag), SideSize: d.sideSize}
	for _, source := range d.sources {
		from.Boards = append(from.Boards, source.kind)
	}
	if took(w, nil, func(ctx context.Context) (board.View, error) {
		details := board.Details{Name: d.slug, SplitBy: tagName}
		return w.Boards.Derive(ctx, w.Operator, board.Ref{Community: slug, Board: d.slug}, standing.Type(d.kind), details, from)
	}) {
		w.derived = append(w.derived, d)
	}
}

// switchSplit mostly turns it on.
func (w *world) switchSplit() {
	l, name := w.someBoard(), tagName
	if l.split && w.oneIn(2) {
		name = ""
	}
	if took(w, nil, func(ctx context.Context) (board.View, error) {
		return w.Boards.Update(ctx, w.Operator, l.ref(), func(d *board.Details) { d.SplitBy = name })
	}) {
		l.split = name != ""
	}
}

func (w *world) renameTag() {
	g := w.someGame()
	if g == nil || g.tag == "" {
		return
	}
	from, to := g.tag, pick(w, tagValues)
	if !took(w, nil, func(ctx context.Context) (tag.Renaming, error) {
		return w.Boards.RenameTag(ctx, w.Operator, slug, tagName, from, to)
	}) {
		return
	}
	for _, g := range where(w.games, func(g *game) bool { return g.tag == from }) {
		g.tag = to
	}
	for _, d := range where(w.derived, func(d *derivedModel) bool { return d.tag == from }) {
		d.tag = to
	}
}

// compareDerived requires that each derived board and each split equals an ordinary board with just its games.
func (w *world) compareDerived(server *Site, turn int) {
	compareSplits := func(d derivedModel, settings modelSettings, ends []time.Time) {
		for _, value := range tagValues {
			split := d
			split.tag = value
			if want := split.ordinary(settings, ends); len(want.games) > 0 && (d.tag == "" || d.tag == value) {
				w.compareBoard(server, board.Ref{Community: slug, Board: d.slug, Tag: tagName + ":" + value}, want, turn)
				w.counts["splits compared"]++
			}
		}
	}
	for _, l := range where(w.boardModels, func(l *boardModel) bool { return l.split }) {
		compareSplits(derivedModel{slug: l.kind, kind: l.kind, sources: []*boardModel{l}}, l.modelSettings, l.ends)
	}
	defaults := modelSettings{k: 32, pull: 1}
	for _, d := range w.derived {
		w.compareBoard(server, board.Ref{Community: slug, Board: d.slug}, d.ordinary(defaults, nil), turn)
		compareSplits(*d, defaults, nil)
		w.counts["derived boards compared"]++
	}
}
