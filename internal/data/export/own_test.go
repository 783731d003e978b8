package export_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"io"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestOwnDataHasHerPicturesHerLinesOfTheLogAndHerOpponents(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ladder := s.Board("club/ladder", standing.Elo, board.Settings{})
		ana, _ := s.SignUp("Ana", "")
		s.Member("club", "Ana", community.Admin)
		s.Member("club", "Bia", community.Ordinary)
		var proof bytes.Buffer
		Check(t, png.Encode(&proof, image.NewGray(image.Rect(0, 0, 7, 5))))
		seat := func(name string, points score.Score) result.DraftSeat {
			return result.DraftSeat{Who: community.Who{Name: name}, Claim: match.Claim{Score: &points}}
		}
		seats := []result.DraftSeat{seat("Ana", 3*score.One), seat("Bia", score.One)}
		draft := result.Draft{Seats: seats, Picture: proof.Bytes()}
		Must(s.Results.Report(t.Context(), ana, ladder, draft))(t)
		Must(s.Communities.Update(t.Context(), ana, "club", func(c *community.Settings) { c.Name = "Ana's" }))(t)
		s.Record(ladder, "Caio > Bia")

		data := gjson.Parse(written(t, func(out io.Writer) error { return s.Exports.Own(t.Context(), ana, out) }))
		Equal(t, data.Get(`[seats.#.score,other_players.#.nickname]`).Raw, `[[3000,1000],["Bia"]]`)
		Equal(t, data.Get(`log.#(action=="community_changed").actor_id`).Int(), int64(ana.Player))
		Equal(t, data.Get(`[seats.0.appeal,seats.1.appeal]`).Raw, `[""]`) // her opponent's is for the moderators
		picture := Must(base64.StdEncoding.DecodeString(data.Get("pictures.0.data").String()))(t)
		Equal(t, Must(png.DecodeConfig(bytes.NewReader(picture)))(t).Width, 7)
	})
}
