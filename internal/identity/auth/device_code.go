package auth

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/password"
)

// DeviceCodePath is the page on which a device's code gives its player an account.
const DeviceCodePath = "/device-code"

// The limits of the codes that devices show.
const (
	DeviceCodeLife = 15 * time.Minute
	// MaxWrongCodesPerAddress is for an AttemptWindow.
	MaxWrongCodesPerAddress = 20
	deviceCodeLength        = 10 // 50 bits
)

// A DeviceCode is short enough to type. It works once: on another device, or on the site.
type DeviceCode struct {
	Code      string
	ExpiresAt time.Time
}

// NewDeviceCode gives a device a code, in place of any earlier one of its player.
func (s *Accounts) NewDeviceCode(ctx context.Context, by actor.Actor) (DeviceCode, error) {
	if !by.IsDevice() {
		return DeviceCode{}, apperr.Forbidden("device_only")
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (none DeviceCode, err error) {
		a, err := community.AuthorizeByID(tx, by, by.Key.Community, community.Report)
		if err != nil {
			return none, err
		}
		if err := revoke(tx, by.Player, forDevice); err != nil {
			return none, err
		}
		code := rand.Text()[:deviceCodeLength]
		err = tokenRow{purpose: forDevice, player: by.Player, detail: a.Slug}.store(tx, code, DeviceCodeLife)
		return DeviceCode{code[:deviceCodeLength/2] + "-" + code[deviceCodeLength/2:], tx.Now().Add(DeviceCodeLife)}, err
	})
}

// asTyped forgives case, dashes and spaces, and the digits that a code lacks because they look like its letters.
var asTyped = strings.NewReplacer("-", "", " ", "", "0", "O", "1", "I", "8", "B")

var errCodeWrong = apperr.NotFound("device_code_wrong").At("code")

// A DeviceOffer is the player whom a code stands for, and where they play.
type DeviceOffer struct {
	Player    player.Player
	Community community.Access
}

func readCode(tx *db.Tx, read func(*db.Tx, purpose, string) (tokenRow, error), code string) (o DeviceOffer, err error) {
	t, err := read(tx, forDevice, asTyped.Replace(strings.ToUpper(strings.TrimSpace(code))))
	if err == nil {
		o.Community, err = community.Authorize(tx, actor.Linking(), t.detail, community.See)
	}
	if errors.Is(err, errLinkExpired) || errors.Is(err, community.ErrUnknown) {
		return o, errCodeWrong
	}
	if err != nil {
		return o, err
	}
	o.Player, err = player.ByID(tx, t.player)
	return o, err
}

func useCodeIn(tx *db.Tx, c id.Community, code string) (id.Player, error) {
	o, err := readCode(tx, useLink, code)
	if err == nil && o.Community.ID != c {
		err = errCodeWrong
	}
	return o.Player.ID, err
}

// guessingCode runs a write that takes a code, as one attempt that counts only if the code is wrong.
func guessingCode[T any](ctx context.Context, s *Accounts, client Client, work func(*db.Tx) (T, error)) (none T, err error) {
	guesses := quota{"device code from " + client.Address, MaxWrongCodesPerAddress}
	if err := s.countAttempt(ctx, guesses); err != nil {
		return none, err
	}
	answer, err := db.Write(ctx, s.db, work)
	if !errors.Is(err, errCodeWrong) {
		_ = s.refundAttempt(ctx, guesses) // which must not hide what the write has done
	}
	return answer, err
}

// requireNoAccount keeps a device from taking over an account, of which it is the least trusted part.
func (o DeviceOffer) requireNoAccount(tx *db.Tx) error {
	found, err := deviceOnly(tx, o.Community.ID, o.Player.ID)
	if err == nil && len(found) == 0 {
		return apperr.Conflict("device_has_account").With("Name", o.Player.Nickname).At("code")
	}
	return err
}

// CheckDeviceCode reads what a code stands for, if it can give its player an account.
func (s *Accounts) CheckDeviceCode(ctx context.Context, code string, client Client) (DeviceOffer, error) {
	return guessingCode(db.WithoutOnce(ctx), s, client, func(tx *db.Tx) (DeviceOffer, error) {
		o, err := readCode(tx, readLink, code)
		if err != nil {
			return o, err
		}
		return o, o.requireNoAccount(tx)
	})
}

// RedeemDeviceCode uses a code up, in the write that gives its player an account.
func RedeemDeviceCode[T any](ctx context.Context, s *Accounts, code string, client Client,
	give func(*db.Tx, DeviceOffer) (T, error)) (T, error) {
	return guessingCode(ctx, s, client, func(tx *db.Tx) (none T, err error) {
		o, err := readCode(tx, useLink, code)
		if err != nil {
			return none, err
		}
		if err := o.requireNoAccount(tx); err != nil {
			return none, err
		}
		if err := board.MarkChangedEverywhere(tx, o.Player.ID); err != nil {
			return none, err
		}
		if err := o.Community.AwaitAdmission(tx, o.Player.ID); err != nil {
			return none, err
		}
		return give(tx, o)
	})
}

// AskToJoin tells the moderators, if the account that the player now has waits for them.
func (o DeviceOffer) AskToJoin(tx *db.Tx, account id.Player) error {
	m, err := community.MemberByID(tx, o.Community.ID, account)
	if err != nil || m.Status != community.Waiting {
		return err
	}
	return community.NotifyModerators(tx, notification.Event{Kind: notification.JoinAsked, Community: o.Community.ID, Other: m.ID}, m.ID)
}

// SignUpDevice gives the player of a device's code a login, and signs them in. They keep their nickname, and all else.
func (s *Accounts) SignUpDevice(ctx context.Context, code, email, chosen string, client Client) (SignedIn, error) {
	a := Account{Email: email, HasPassword: true}
	if err := cmp.Or(a.check(false), password.Check(chosen, a.Email)); err != nil {
		return SignedIn{}, err
	}
	if err := s.countAttempt(ctx, quota{"sign up from " + client.Address, MaxSignUpsPerAddress}); err != nil {
		return SignedIn{}, err
	}
	hash, err := s.hashFor(ctx, a.Email, chosen)
	if err != nil {
		return SignedIn{}, err
	}
	return RedeemDeviceCode(ctx, s, code, client, func(tx *db.Tx, o DeviceOffer) (SignedIn, error) {
		a.Player, a.Nickname = o.Player.ID, o.Player.Nickname
		if err := password.Check(chosen, a.Nickname); err != nil {
			return SignedIn{}, err
		}
		if err := a.store(tx, hash); err != nil {
			return SignedIn{}, err
		}
		if err := o.AskToJoin(tx, a.Player); err != nil {
			return SignedIn{}, err
		}
		if _, err := s.queueConfirmation(tx, a, client); err != nil {
			return SignedIn{}, err
		}
		return a.signIn(tx, client)
	})
}
