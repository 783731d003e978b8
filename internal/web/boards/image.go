package boards

import (
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// A boardImages draws pages of boards.
type boardImages struct{ painter *images.Painter }

func newBoardImages() boardImages { return boardImages{images.New()} }

func (s boardImages) serve(v *request.Visit) error {
	l, err := readListing(v, v.Query(), PageSize)
	if err != nil {
		return err
	}
	empty, _ := l.emptiness()
	subject := images.OfStandings(v.Language, l.Standings, l.Sought)
	subject.Footer, subject.Empty = v.Absolute(urls.Board(l.Ref())), v.Say(empty)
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
