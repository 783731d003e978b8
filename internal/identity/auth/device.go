package auth

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode/utf8"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/secret"
)

// The limits of devices. An id's are in characters.
const (
	MinDeviceID = 10
	MaxDeviceID = 128
	// MaxNewDevicesPerAddress is for an AttemptWindow. Each wrong guess at an id counts, since it makes a new device.
	MaxNewDevicesPerAddress = 50
	// MaxDevices is how many a player keeps. One more ends the one that signed in longest ago.
	MaxDevices = 10
)

const devicePrefix = "device_"

// A DeviceDraft is what a device signs in with.
type DeviceDraft struct {
	// ID is random, and as good as a password.
	ID string
	// Nickname is for a new player. If it is empty, one is made up.
	Nickname string
	// Code, from another device, makes this one that device's player.
	Code string
}

// A DeviceSession is a device that has signed in.
type DeviceSession struct {
	// Token is the same every time, and works as long as the public key does.
	Token  string
	Player player.Player
	// New reports that the player was made just now.
	New bool
}

func deviceToken(c id.Community, deviceID string) string {
	return devicePrefix + hex.EncodeToString(secret.Hash(fmt.Sprint("device ", c, " ", deviceID)))
}

// SignInDevice takes a public key. An id that its community has not seen becomes a new player and member.
func (s *Accounts) SignInDevice(ctx context.Context, by actor.Actor, draft DeviceDraft, client Client) (DeviceSession, error) {
	if !by.Public() {
		return DeviceSession{}, apperr.Forbidden("public_key_only")
	}
	if length := utf8.RuneCountInString(draft.ID); length < MinDeviceID || length > MaxDeviceID {
		return DeviceSession{}, apperr.Invalid("device_id_invalid").Int("Min", MinDeviceID).Int("Max", MaxDeviceID).At("device_id")
	}
	signIn := func(tx *db.Tx) (DeviceSession, error) { return signInDevice(tx, by, draft, client) }
	if draft.Code != "" {
		return guessingCode(ctx, s, client, signIn)
	}
	return db.Write(ctx, s.db, signIn)
}

func signInDevice(tx *db.Tx, by actor.Actor, draft DeviceDraft, client Client) (in DeviceSession, err error) {
	a, err := community.AuthorizeByID(tx, by, by.Key.Community, community.See)
	if err != nil {
		return in, err
	}

	in.Token = deviceToken(a.ID, draft.ID)
	var known id.Player
	if draft.Code != "" {
		known, err = useCodeIn(tx, a.ID, draft.Code)
	} else {
		_, err = tx.Row(`SELECT player_id FROM devices WHERE hash = $1`, secret.Hash(in.Token)).Find(&known)
	}
	if err != nil {
		return in, err
	}
	// A device that signs in twice at once must get one player, so the second insert has to fail and be run again.
	conflict := ""
	if in.New = known == 0; in.New {
		in.Player, err = newDevicePlayer(tx, a, strings.TrimSpace(draft.Nickname), client)
	} else {
		in.Player, err = player.ByID(tx, known)
		conflict = db.Replacing("hash", "player_id, key_id, signed_in_at")
	}
	if err != nil {
		return in, err
	}
	if in.Player.Suspended {
		return in, player.ErrSuspended
	}
	hash := secret.Hash(in.Token)
	err = tx.Exec(`INSERT INTO devices (hash, community_id, player_id, key_id, signed_in_at) VALUES ($1, $2, $3, $4, $5) `+conflict,
		hash, a.ID, in.Player.ID, by.Key.ID, tx.Now())
	if err != nil || draft.Code == "" {
		return in, err
	}
	return in, tx.Exec(`DELETE FROM devices WHERE player_id = $1 AND community_id = $2 AND hash <> $3 AND hash NOT IN (
		SELECT hash FROM devices WHERE player_id = $1 AND community_id = $2 AND hash <> $3 ORDER BY signed_in_at DESC LIMIT $4)`,
		in.Player.ID, a.ID, hash, MaxDevices-1)
}

func newDevicePlayer(tx *db.Tx, a community.Access, nickname string, client Client) (p player.Player, err error) {
	if err := count(tx, quota{"new device from " + client.Address, MaxNewDevicesPerAddress}); err != nil {
		return p, err
	}
	if nickname == "" {
		number := 100_000 + rand.IntN(900_000) //nolint:gosec // a name is no secret
		if nickname, err = player.FreeNickname(tx, fmt.Sprint(a.Language.Say(i18n.M("member.unnamed")), number)); err != nil {
			return p, err
		}
	}
	if p, err = player.Create(tx, player.Draft{Nickname: nickname}); err != nil {
		return p, err
	}
	return p, a.AddDevicePlayer(tx, p)
}

func authenticateDevice(tx *db.Tx, token, actFor string) (none actor.Actor, err error) {
	var who id.Player
	var key id.Key
	var suspended bool
	err = tx.Row(`SELECT d.player_id, d.key_id, p.suspended FROM devices d JOIN players p ON p.id = d.player_id WHERE d.hash = $1`,
		secret.Hash(token)).Scan(&who, &key, &suspended)
	switch {
	case err != nil:
		return none, db.Missing(err, apperr.Unauthenticated("device_unknown"))
	case suspended:
		return none, player.ErrSuspended
	case actFor != "":
		return none, actor.ErrPublicKey
	}
	k, err := workingKey(tx, `AND k.id = $1`, key)
	if err != nil {
		return none, err
	}
	return actor.Actor{Player: who, Key: &k.Key}, nil
}

func forgetDevices(tx *db.Tx, who id.Player) error {
	return tx.Exec(`DELETE FROM devices WHERE player_id = $1`, who)
}

// deviceOnly lists those of some players who play on a device in a community, and have no other way in.
func deviceOnly(tx *db.Tx, c id.Community, players ...id.Player) ([]id.Player, error) {
	return db.Column[id.Player](tx, `
		SELECT id FROM players p WHERE id = ANY($2) AND discord_id IS NULL AND NOT EXISTS (SELECT 1 FROM logins WHERE player_id = p.id)
			AND EXISTS (SELECT 1 FROM devices WHERE player_id = p.id AND community_id = $1)`, c, db.List(players))
}

// DeviceOnly lists those of some members whom RenameDevicePlayer can rename.
func (s *Accounts) DeviceOnly(ctx context.Context, by actor.Actor, slug string, players ...id.Player) ([]id.Player, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]id.Player, error) {
		a, err := community.Authorize(tx, by, slug, community.Admit)
		if err != nil {
			return nil, err
		}
		return deviceOnly(tx, a.ID, players...)
	})
}

// RenameDevicePlayer has a moderator change the nickname of a player who has no account. The old one stays taken.
func (s *Accounts) RenameDevicePlayer(ctx context.Context, by actor.Actor, slug string, who id.Player,
	nickname string) (community.Member, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (m community.Member, err error) {
		a, err := community.Authorize(tx, by, slug, community.Admit)
		if err != nil {
			return m, err
		}
		if m, err = community.MemberByID(tx, a.ID, who); err != nil {
			return m, err
		}
		if found, err := deviceOnly(tx, a.ID, m.ID); err != nil || len(found) == 0 {
			return m, cmp.Or(err, error(apperr.Conflict("not_a_device_player").With("Name", m.Name)))
		}
		if err := rename(tx, m.ID, m.Nickname, strings.TrimSpace(nickname)); err != nil {
			return m, err
		}
		if err := a.Log(tx, community.Event{Action: "device_renamed", Player: m.ID}); err != nil {
			return m, err
		}
		return community.MemberByID(tx, a.ID, m.ID)
	})
}
