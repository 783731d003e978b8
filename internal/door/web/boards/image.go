package boards

import (
	"crypto/sha256"
	"fmt"
	"runtime"

	"github.com/placar/placar/internal/door/poster"
	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/platform/i18n"
)

// A studio draws pages of boards, on at most half of the processors.
type studio struct {
	painter *poster.Painter
	easels  chan struct{}
}

func newStudio() studio {
	return studio{poster.New(), make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2))}
}

func (s studio) serve(v *visit.Visit) error {
	l, err := readListing(v, v.Query(), PageSize)
	if err != nil {
		return err
	}
	subject := posterOf(v, l)
	v.Writer.Header().Set("Vary", "Accept-Language, Cookie")
	if v.Unchanged(fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%#v", subject))), !l.Access.MembersOnly) {
		return nil
	}
	picture, err := s.draw(v, subject)
	if err != nil {
		return err
	}
	return v.Send("image/png", picture)
}

func (s studio) draw(v *visit.Visit, subject poster.Board) ([]byte, error) {
	select {
	case s.easels <- struct{}{}:
		defer func() { <-s.easels }()
		return s.painter.Board(subject)
	case <-v.Context().Done():
		return nil, v.Context().Err()
	}
}

func posterOf(v *visit.Visit, l listing) poster.Board {
	empty, _ := l.emptiness()
	subject := poster.Board{Title: l.Name, Subtitle: l.Access.Name, Footer: v.Absolute(link.Board(l.Ref())), Empty: v.Say(empty)}
	if len(l.SeasonEnds) > 0 {
		subject.Subtitle += " · " + v.Say(seasonName(l.Season))
	}
	for _, s := range l.Rows {
		subject.Rows = append(subject.Rows, posterRow(v.Language, l, s))
	}
	return subject
}

func posterRow(language i18n.Language, l listing, s board.Standing) poster.Row {
	row := poster.Row{
		Position: s.Position, Medal: s.Medal, Name: s.Player.Name, Tag: s.Tier, Look: s.Player.Look,
		Detail: record(l.Board, language, s), Value: l.Show(language, s.Value), Highlight: s.Player.ID == l.Sought,
	}
	if s.Picture != nil {
		row.Name, row.Detail = s.Picture.Title, row.Detail+" · "+s.Player.Name
	}
	if s.Provisional {
		row.Value += "?"
	}
	return row
}
