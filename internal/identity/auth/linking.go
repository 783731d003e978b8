package auth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/platform/text"
)

// ErrLinkedAlready refuses a second Discord account.
var ErrLinkedAlready = apperr.Conflict("discord_linked_already")

// OfferLink is for a signed-in player whom Discord has just named. If that account is theirs already, it
// only records so. Otherwise it gives a token, by which they can link it once they have seen a LinkOffer.
func (s *Accounts) OfferLink(ctx context.Context, by actor.Actor, who Identity) (token string, err error) {
	if err := InPerson(by); err != nil {
		return "", err
	}
	identity, err := json.Marshal(who)
	if err != nil {
		return "", err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (string, error) {
		switch own, err := player.ByID(tx, by.Player); {
		case err != nil:
			return "", err
		case own.DiscordID == who.DiscordID:
			return "", RecordDiscordSignIn(tx, own.ID, who)
		case own.DiscordID != "":
			return "", ErrLinkedAlready
		default:
			return tokenRow{purpose: forLinking, player: own.ID, detail: string(identity)}.issue(tx, LinkingLife)
		}
	})
}

// A LinkOffer is a Discord account that waits to be linked.
type LinkOffer struct {
	Identity
	// Merges is the player that the Discord account has already, who would be merged into the actor. It may be zero.
	Merges player.Player
}

// Terms is what the player agrees to.
func (o LinkOffer) Terms() terms.Digest {
	return terms.Of(struct {
		DiscordID string
		Merges    id.Player
	}{o.DiscordID, o.Merges.ID})
}

// LinkOffer reads what a token of OfferLink stands for.
func (s *Accounts) LinkOffer(ctx context.Context, by actor.Actor, token string) (LinkOffer, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (LinkOffer, error) { return ReadLinkOffer(tx, by, token) })
}

// ReadLinkOffer is Accounts.LinkOffer inside a larger operation.
func ReadLinkOffer(tx *db.Tx, by actor.Actor, token string) (offer LinkOffer, err error) {
	t, err := readLink(tx, forLinking, token)
	if errors.Is(err, errLinkExpired) || err == nil && t.player != by.Player {
		return offer, apperr.NotFound("discord_link_expired")
	}
	if err != nil {
		return offer, err
	}
	if err := json.Unmarshal([]byte(t.detail), &offer.Identity); err != nil {
		return offer, err
	}
	offer.Merges, _, err = player.ByDiscordID(tx, offer.DiscordID)
	return offer, err
}

// LinkDiscord gives a player a Discord account that no other has, and tells them.
func LinkDiscord(tx *db.Tx, to id.Player, who Identity) error {
	if err := player.LinkDiscord(tx, to, who.DiscordID); err != nil {
		return err
	}
	if err := RecordDiscordSignIn(tx, to, who); err != nil {
		return err
	}
	if err := revoke(tx, to, forLinking); err != nil {
		return err
	}
	return notification.Send(tx,
		notification.Event{Kind: notification.DiscordLinked, Detail: cmp.Or(text.Quote(who.Username), who.DiscordID)}, 0, to)
}

// UnlinkDiscord takes away the actor's Discord account. It may have signed in, so
// every session ends, and a new one starts.
func (s *Accounts) UnlinkDiscord(ctx context.Context, by actor.Actor, password string, client Client) (SignedIn, error) {
	if err := s.Confirm(ctx, by, password); err != nil {
		return SignedIn{}, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (SignedIn, error) {
		l, err := loginOf(tx, by.Player)
		switch {
		case err != nil:
			return SignedIn{}, err
		case l.Discord == "":
			return SignedIn{}, player.ErrNotLinked
		case !l.HasPassword:
			return SignedIn{}, apperr.Conflict("discord_only_way_in")
		}
		if err := l.unlinkDiscord(tx); err != nil {
			return SignedIn{}, err
		}
		if err := revoke(tx, l.Player, forSession); err != nil {
			return SignedIn{}, err
		}
		return l.signIn(tx, client)
	})
}

func (l *login) unlinkDiscord(tx *db.Tx) error {
	p, err := player.ByID(tx, l.Player)
	if err != nil {
		return err
	}
	if err := community.ForgetDiscord(tx, p); err != nil {
		return err
	}
	if err := player.UnlinkDiscord(tx, p.ID); err != nil {
		return err
	}
	err = tx.Exec(`UPDATE logins SET discord_at = NULL, discord_servers = NULL, discord_name = '' WHERE player_id = $1`, p.ID)
	if err != nil {
		return err
	}
	event := notification.Event{Kind: notification.DiscordUnlinked, Detail: l.Discord}
	l.Discord = ""
	return notification.Send(tx, event, 0, p.ID)
}
