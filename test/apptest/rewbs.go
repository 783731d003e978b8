package apptest

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/standing"
)

// Collection reads all that a player has in Rewbs.
func (s *Site) Collection(who actor.Actor) collection.Collection {
	s.tb.Helper()
	return Must(s.Collections.Own(s.tb.Context(), who))(s.tb)
}

// Grant mints rewbs for a player.
func (s *Site) Grant(who actor.Actor, amount money.Amount) {
	s.tb.Helper()
	Check(s.tb, db.Do(s.tb.Context(), s.DB, func(tx *db.Tx) error {
		p, err := wallet.Authorize(tx, who)
		if err != nil {
			return err
		}
		return p.Earn(amount, ledger.Adjustment, "")
	}))
}

// Summon gives a player one more bew, and leaves their rewbs as they were.
func (s *Site) Summon(who actor.Actor) bew.ID {
	s.tb.Helper()
	for {
		s.Grant(who, s.Collection(who).SummonPrice)
		if born := Must(s.Collections.Summon(s.tb.Context(), who, nil))(s.tb).Bew; born != nil {
			return born.ID
		}
	}
}

// Hatch is Summon with the outcome fixed.
func (s *Site) Hatch(who actor.Actor, which bew.ID) bew.ID {
	s.tb.Helper()
	born := s.Summon(who).String()
	s.Tamper(`UPDATE bews SET id = $2, name = $3 WHERE id = $1`, born, which.String(), which.Name())
	s.Tamper(`DELETE FROM album_bews WHERE player_id = $1 AND bew_id = $2`, who.Player, which.String())
	s.Tamper(`UPDATE album_bews SET bew_id = $2 WHERE bew_id = $1`, born, which.String())
	return which
}

// Pack gives a player the cards of one more pack, and leaves their rewbs as they were.
func (s *Site) Pack(who actor.Actor) []battle.Card {
	s.tb.Helper()
	s.Grant(who, s.Collection(who).PackPrice())
	return Must(s.Collections.OpenPack(s.tb.Context(), who, nil))(s.tb).Cards
}

// Deal gives a player cards, as if they had drawn them.
func (s *Site) Deal(who actor.Actor, cards ...battle.Card) {
	s.tb.Helper()
	for _, card := range cards {
		s.Tamper(`INSERT INTO draws (player_id, card, at) VALUES ($1, $2, 0)`, who.Player, card)
		s.Tamper(`INSERT INTO hands VALUES ($1, $2, 1) ON CONFLICT (player_id, card) DO UPDATE SET copies = hands.copies + 1`,
			who.Player, card)
	}
}

// Traders finds or makes players, and has them win on enough days to trade.
func (s *Site) Traders(nicknames ...string) (traders []actor.Actor) {
	s.tb.Helper()
	ref := s.Board("traders/"+strings.ToLower(nicknames[0]), standing.Elo, board.Settings{})
	for _, nickname := range nicknames {
		traders = append(traders, s.Member(ref.Community, nickname, community.Ordinary))
	}
	for range bew.TradeDays {
		s.Clock.Advance(24 * time.Hour)
		s.Record(ref, strings.Join(nicknames, " = ")+" > Punchbag")
	}
	return traders
}

// Champion and Weakling are bews that always beat and always lose to each other.
// Each variant, up to 7, is another id.
func Champion(variant int) bew.ID { return plain(variant, bew.MaxBonus()) }

// Weakling is described at Champion.
func Weakling(variant int) bew.ID { return plain(variant, bew.Stats{}) }

func plain(variant int, bonus bew.Stats) bew.ID {
	return bew.ID{Personality: bew.Brave, Race: bew.Miuxo, Sex: bew.Either, Color: bew.Colors()[variant], Bonus: bonus}
}

// Race runs steps at once, and gives the codes of their refusals in order, "" for each success.
func Race(tb testing.TB, steps ...func() error) []string {
	tb.Helper()
	codes := make([]string, len(steps))
	var racers sync.WaitGroup
	for i, step := range steps {
		racers.Go(func() {
			err := step()
			if codes[i] = apperr.Code(err); err != nil && codes[i] == "" {
				tb.Error(err)
			}
		})
	}
	racers.Wait()
	slices.Sort(codes)
	return codes
}

// Findings is what the audit says, a line for each.
func (s *Site) Findings() (said string) {
	s.tb.Helper()
	for _, finding := range Must(s.Audit.Run(s.tb.Context(), s.Operator))(s.tb).Findings {
		said += i18n.English.Say(finding) + "\n"
	}
	return said
}
