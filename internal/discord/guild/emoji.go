package guild

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/platform/upload"
	"github.com/placar/placar/internal/rules/discordserver"
)

// StoreEmoji stores the picture of an emoji of a community's server, so that the
// site can show it and go on doing so if it is deleted there.
func (s *Servers) StoreEmoji(ctx context.Context, by actor.Actor, slug string, emoji discordserver.Emoji) error {
	v, err := s.Survey(ctx, by, slug)
	if err != nil {
		return err
	}
	if err := v.Access.Require(community.ManageEconomy); err != nil {
		return err
	}
	if !slices.Contains(v.Emojis, emoji) {
		return apperr.Invalid("emoji_foreign").With("Name", emoji.Name)
	}
	file, err := s.EmojiPicture(ctx, emoji.ID)
	if err != nil {
		return err
	}
	picture, err := upload.Clean(file)
	if err != nil {
		return err
	}
	return db.Do(db.WithoutOnce(ctx), s.db, func(tx *db.Tx) error {
		return tx.Exec(`INSERT INTO emojis (id, media_type, data) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			emoji.ID, picture.MediaType, picture.Data)
	})
}

// Emoji reads a picture that StoreEmoji has stored. It is public, as it is on Discord.
func (s *Servers) Emoji(ctx context.Context, emoji string) (upload.Picture, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (p upload.Picture, err error) {
		err = tx.Row(`SELECT media_type, data FROM emojis WHERE id = $1`, text.Safe(emoji)).Scan(&p.MediaType, &p.Data)
		return p, db.Missing(err, apperr.NotFound("picture_unknown"))
	})
}
