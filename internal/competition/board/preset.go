package board

import (
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
)

// A Preset answers "what do you play?" with a type of board and its settings.
type Preset string

// The presets.
const (
	Chess       Preset = "chess"
	TableTennis Preset = "table_tennis"
	Football    Preset = "football"
	BoardGames  Preset = "board_games"
	Racing      Preset = "racing"
	Arcade      Preset = "arcade"
)

// Presets lists them all.
func Presets() []Preset { return []Preset{Chess, TableTennis, Football, BoardGames, Racing, Arcade} }

// Name says what is played.
func (p Preset) Name() i18n.Message { return i18n.M("board.preset." + string(p)) }

// Hint says how it is ranked.
func (p Preset) Hint() i18n.Message { return i18n.M("board.preset_hint." + string(p)) }

// Apply gives a new board its settings, with its tags named in a language, and says its type.
func (p Preset) Apply(d *Details, l i18n.Language) (t standing.Type, err error) {
	switch p {
	case Chess:
		t = standing.Elo
	case TableTennis:
		t, d.Settings.Sets = standing.Elo, true
	case Football:
		t, d.Settings.TieBreaks = standing.League, append(standing.DefaultTieBreaks(), standing.ByHeadToHead)
	case BoardGames:
		t, d.Settings.Rating.System, d.SplitBy = standing.Elo, rating.OpenSkill, l.Say(i18n.M("board.tag.game"))
	case Racing:
		t, d.Settings.Tags = standing.Race, tag.Fields{{Name: l.Say(i18n.M("board.tag.track"))}}
	case Arcade:
		t = standing.Highscore
	default:
		err = apperr.CheckChoice("preset", p, Presets()...)
	}
	return t, err
}

// Choose is Apply for one choice among the presets and the types.
func Choose(choice string, d *Details, l i18n.Language) standing.Type {
	if t, err := Preset(choice).Apply(d, l); err == nil {
		return t
	}
	return standing.Type(choice)
}
