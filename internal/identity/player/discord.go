package player

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// ByDiscordID finds the player of a Discord account, if it has one.
func ByDiscordID(tx *db.Tx, discordID string) (p Player, found bool, err error) {
	if !text.IsDiscordID(discordID) {
		return p, false, apperr.Invalid("discord_id_invalid").At("discord_id")
	}
	found, err = tx.Row(selectPlayer+`WHERE discord_id = $1`, discordID).Find(p.fields()...)
	return p, found, err
}

// DiscordAccountMade reads when an account was made out of its id.
func DiscordAccountMade(discordID string) time.Time {
	const epoch, counterBits = 1_420_070_400_000, 22
	number, _ := strconv.ParseUint(discordID, 10, 64) // it was checked when it was stored
	return time.UnixMilli(epoch + int64(number>>counterBits))
}

// DiscordIDs gives the Discord ids of those players who have one.
func DiscordIDs(tx *db.Tx, players []id.Player) (map[id.Player]string, error) {
	ids := map[id.Player]string{}
	return ids, db.Each(tx, func(p *Player) []any {
		return []any{&p.ID, &p.DiscordID}
	}, func(p Player) { ids[p.ID] = p.DiscordID }, `
		SELECT asked.id, p.discord_id FROM players asked JOIN players p ON p.id = COALESCE(asked.merged_into, asked.id)
		WHERE asked.id = ANY($1) AND p.discord_id IS NOT NULL`, db.List(players))
}

// LinkDiscord gives a player a Discord account that no other has.
func LinkDiscord(tx *db.Tx, player id.Player, discordID string) error {
	return tx.Exec(`UPDATE players SET discord_id = $2 WHERE id = $1`, player, discordID)
}

// UnlinkDiscord takes a player's Discord account away.
func UnlinkDiscord(tx *db.Tx, player id.Player) error {
	return tx.Exec(`UPDATE players SET discord_id = NULL, messaged_in = NULL WHERE id = $1`, player)
}

// ErrNotLinked refuses a player who has no Discord account.
var ErrNotLinked = apperr.Conflict("discord_not_linked")

// ChooseMessages has the actor's notices sent as Discord messages in a language or, with none, not at all.
func (s *Service) ChooseMessages(ctx context.Context, by actor.Actor, language i18n.Language) error {
	if err := cmp.Or(by.RequirePlayer(actor.Members),
		apperr.CheckChoice("language", cmp.Or(language, i18n.English), i18n.Languages()...)); err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		linked, err := tx.Changed(`UPDATE players SET messaged_in = $2 WHERE id = $1 AND discord_id IS NOT NULL`,
			by.Player, db.Null(&language))
		if err == nil && !linked {
			return ErrNotLinked
		}
		return err
	})
}
