package images

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"slices"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/discordserver"
)

// OfStandings describes part of a board, with one player's row picked out. Its footer
// and its words for no rows are left to the caller.
func OfStandings(l i18n.Language, part board.Standings, sought id.Player) Board {
	b := Board{Title: part.Name, Subtitle: part.Access.Name}
	if caption := part.Caption(l); caption != "" {
		b.Subtitle += " · " + caption
	}
	for _, s := range part.Rows {
		row := Row{
			Position: s.Position, Medal: s.Medal, Name: s.Player.Label(l), Tag: s.Tier, Look: s.Player.Look,
			Detail: Record(part.Board, l, s), Value: part.Figure(l, s), Highlight: s.Player.ID == sought,
		}
		if s.Picture != nil {
			row.Name, row.Detail = s.Picture.Title, row.Detail+" · "+s.Player.Name
		}
		if s.Deductions != nil {
			row.Detail += " · " + l.Say(i18n.M("web.deduction.total").With("Points", part.ShowDifference(l, -s.Deducted())))
		}
		if s.Provisional {
			row.Value += "?"
		}
		b.Rows = append(b.Rows, row)
	}
	return b
}

// Record is a standing's counts in one short line.
func Record(b board.Board, l i18n.Language, s board.Standing) string {
	outcomes := i18n.M("web.record.versus").Int("Won", s.Won).Int("Drawn", s.Drawn).Int("Lost", s.Lost)
	switch {
	case b.Type.Rated():
		return l.Say(outcomes)
	case b.Type.ByPlace(), b.Type.Together():
		return l.Say(i18n.M("web.record.wins").Int("Won", s.Won).Int("Played", s.Played))
	case b.Type.Tabled():
		return l.Say(outcomes) + " · " + b.ShowDifference(l, s.Scored-s.Conceded)
	case b.Type.Gallery():
		return l.Say(i18n.M("web.record.votes").Count(s.Played))
	default:
		return l.Say(i18n.M("web.record.entries").Count(s.Played))
	}
}

// Key differs between boards whose pictures would.
func (b Board) Key() string { return keyOf(b) }

func keyOf[T Board | Profile | Bracket](subject T) string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%#v", subject)))
}

// Draw is Board for rows that may wear the emojis of a Discord server.
func (p *Painter) Draw(ctx context.Context, servers *guild.Servers, b Board) ([]byte, error) {
	b.Rows = slices.Clone(b.Rows)
	for i, row := range b.Rows {
		if emoji, ofServer := discordserver.ParseEmoji(row.Look.Emoji); ofServer {
			stored, err := servers.Emoji(ctx, emoji.ID)
			if err != nil {
				return nil, err
			}
			if b.Rows[i].emoji, _, err = image.Decode(bytes.NewReader(stored.Data)); err != nil {
				return nil, err
			}
		}
	}
	return p.Board(ctx, b)
}
