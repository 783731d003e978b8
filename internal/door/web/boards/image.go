package boards

import (
	"github.com/placar/placar/internal/door/poster"
	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/visit"
)

// A boardImages draws pages of boards.
type boardImages struct{ painter *poster.Painter }

func newBoardImages() boardImages { return boardImages{poster.New()} }

func (s boardImages) serve(v *visit.Visit) error {
	l, err := readListing(v, v.Query(), PageSize)
	if err != nil {
		return err
	}
	empty, _ := l.emptiness()
	subject := poster.OfStandings(v.Language, l.Standings, l.Sought)
	subject.Footer, subject.Empty = v.Absolute(link.Board(l.Ref())), v.Say(empty)
	v.Writer.Header().Set("Vary", "Accept-Language, Cookie")
	if v.Unchanged(subject.Key(), !l.Access.MembersOnly) {
		return nil
	}
	picture, err := s.painter.Draw(v.Context(), v.App.Servers, subject)
	if err != nil {
		return err
	}
	return v.Send("image/png", picture)
}
