package auth

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/progression/referral"
)

// RecentSignIn is how long signing in with Discord stands in for a password.
const RecentSignIn = 15 * time.Minute

// An Identity is who Discord says that someone is. Only a handler that has heard it
// from Discord itself makes one.
type Identity struct {
	DiscordID, Username string
	// Servers are those that they manage.
	Servers []Server
}

// A Server is a Discord server, as its picker shows it. It is stored as JSON.
type Server struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// SignInWithDiscord starts a session for the player of a Discord account, and
// makes the player or their login if need be. InvitedBy is as in a AccountDraft.
func (s *Accounts) SignInWithDiscord(ctx context.Context, who Identity, invitedBy string, client Client) (SignedIn, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (SignedIn, error) {
		p, err := player.OfDiscord(tx, who.DiscordID, who.Username)
		if err != nil {
			return SignedIn{}, err
		}
		if p.Suspended || p.Regular {
			return SignedIn{}, player.ErrSuspended
		}
		l, err := loginOf(tx, p.ID)
		if errors.Is(err, errNoLogin) {
			l.Account = Account{Player: p.ID, Nickname: p.Nickname}
			if err := l.store(tx, ""); err != nil {
				return SignedIn{}, err
			}
			err = referral.Attribute(tx, p.ID, invitedBy, referral.Origin{Network: client.Address})
		}
		if err != nil {
			return SignedIn{}, err
		}
		if err := RecordDiscordSignIn(tx, p.ID, who); err != nil {
			return SignedIn{}, err
		}
		return l.signIn(tx, client)
	})
}

// RecordDiscordSignIn records that Discord has just vouched for a player. No token of theirs is kept.
func RecordDiscordSignIn(tx *db.Tx, player id.Player, who Identity) error {
	return tx.Exec(`UPDATE logins SET discord_at = $2, discord_servers = $3, discord_name = $4 WHERE player_id = $1`,
		player, tx.Now(), db.JSON(&who.Servers), text.Quote(who.Username))
}

// A Managed server is one that a player could bring to the site.
type Managed struct {
	Server
	// Community is the slug of the server's, if it has one.
	Community string
}

// Servers lists those that the actor managed when they last signed in with Discord.
func (s *Accounts) Servers(ctx context.Context, by actor.Actor) ([]Managed, error) {
	if err := InPerson(by); err != nil {
		return nil, err
	}
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]Managed, error) {
		var servers []Server
		_, err := tx.Row(`SELECT discord_servers FROM logins WHERE player_id = $1`, by.Player).Find(db.JSON(&servers))
		if err != nil {
			return nil, err
		}
		managed := make([]Managed, len(servers))
		for i, server := range servers {
			managed[i].Server = server
			_, err := tx.Row(`SELECT slug FROM communities WHERE discord_server = $1`, server.ID).Find(&managed[i].Community)
			if err != nil {
				return nil, err
			}
		}
		return managed, nil
	})
}

// Merge ends the login of a player who is merged into another, for whom their devices now play.
func Merge(tx *db.Tx, from, into id.Player) error {
	if err := tx.Exec(`UPDATE devices SET player_id = $2 WHERE player_id = $1`, from, into); err != nil {
		return err
	}
	return Erase(tx, from)
}

// Rename changes the nickname of a player who may have no login.
func (s *Accounts) Rename(ctx context.Context, by actor.Actor, nickname string) error {
	if err := InPerson(by); err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		p, err := player.ByID(tx, by.Player)
		if err != nil {
			return err
		}
		return rename(tx, p.ID, p.Nickname, strings.TrimSpace(nickname))
	})
}
