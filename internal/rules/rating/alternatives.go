package rating

import (
	"fmt"
	"strconv"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/number"
)

// Alternatives lists the settings that are worth comparing with these, which come first. Those of Elo
// keep what these have besides K, and every one keeps how ratings carry into a new season.
func (s Settings) Alternatives() []Settings {
	plain := func(system System) Settings {
		other := Settings{System: system}
		if s.Pull != nil {
			other.Pull = &Pull{Share: s.Pull.Share} // its mean may be on another scale
		}
		return other
	}
	elo := plain(Elo)
	if s.system() == Elo {
		elo = s
	}
	all := []Settings{s}
	for _, elo.K = range []float64{10, 16, 20, 24, 32, 40, 64} {
		if elo.Label() != s.Label() {
			all = append(all, elo)
		}
	}
	for _, system := range []System{Glicko2, OpenSkill} {
		if system != s.System {
			all = append(all, plain(system))
		}
	}
	return all
}

// Label tells settings from their alternatives, such as "elo-24" or "glicko2".
func (s Settings) Label() string {
	if s.system() == Elo {
		return fmt.Sprint(Elo, "-", s.parameters().k)
	}
	return string(s.System)
}

// Name names the system, with Elo's K.
func (s Settings) Name(l i18n.Language) string {
	name := l.Say(i18n.M("web.boardadmin.system." + string(s.system())))
	if s.system() != Elo {
		return name
	}
	return name + ", K = " + number.Write(l, strconv.FormatFloat(s.parameters().k, 'f', -1, 64))
}
