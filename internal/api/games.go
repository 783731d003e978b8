package api

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/auth"
)

func (s *server) gameRoutes(a area) {
	const member = communityPath + "/members/{player_id}"
	write(a, route{
		"POST /device-sessions", "signInDevice", "Sign a device in, as a new player or as the one it was before", publicKey, http.StatusCreated,
	}, s.signInDevice)
	write(a, route{
		"POST /device-codes", "createDeviceCode", "Get a short code that moves a device's player, or gives them an account",
		deviceToken, http.StatusCreated,
	}, s.createDeviceCode)
	write(a, route{
		"POST /device-accounts", "signUpDevice", "Give the player of a device's code a password, and sign in", anyone, http.StatusCreated,
	}, s.signUpDevice)
	write(a, route{
		"POST /me/devices", "addDevice", "Merge the player of a device's code into your account", inPerson, http.StatusNoContent,
	}, s.addDevice)
	write(a, route{
		"PUT " + member + "/nickname", "renameDevicePlayer", "Rename a player who has only a device", actor.Members, http.StatusOK,
	}, s.renameDevicePlayer)
	write(a, route{
		"PUT " + member + "/external-id", "linkExternalID", "Give a member your game's own id, or take it away", actor.Members, http.StatusOK,
	}, s.linkExternalID)
	write(a, route{
		"PUT " + communityPath + "/keys/{id}/origins", "setOrigins", "Replace the origins of a public key", actor.Keys, http.StatusOK,
	}, s.setOrigins)
	write(a, route{
		"POST " + boardPath + "/results/batch", "reportResults", "Settle up to 100 results, all or none", actor.Results, http.StatusCreated,
	}, s.reportResults)
	read(a, route{
		"GET " + boardPath + "/results/external/{external_id}", "getResultByExternalID", "Read a receipt by your own id",
		actor.Read, http.StatusOK,
	}, s.getResultByExternalID)
	s.eventRoutes(a)
}

// These stand in a route for a scope.
const (
	publicKey   actor.Scope = "none; it takes a public key"
	deviceToken actor.Scope = "none; it takes a device's token"
)

type deviceSignIn struct {
	ID       string `json:"device_id" doc:"10 to 128 characters that nobody can guess, such as a UUID. Keep it on the device."`
	Nickname string `json:"nickname,omitempty" doc:"For a new player: 3 to 20 ASCII letters, digits and underscores. By default one is made up."`
	Code     string `json:"code,omitempty" doc:"From POST /device-codes on another device, whose player this one becomes."`
}

type deviceSession struct {
	Token    string    `json:"token" doc:"Send it as Authorization: Bearer. It works as long as the public key does."`
	Nickname string    `json:"nickname" doc:"The player's current nickname."`
	PlayerID id.Player `json:"player_id" doc:"As in seats and standings."`
	New      bool      `json:"new" doc:"Whether the player was made just now."`
}

func (s *server) signInDevice(ctx context.Context, by actor.Actor, _ nothing, body deviceSignIn) (deviceSession, error) {
	in, err := s.app.Accounts.SignInDevice(ctx, by, auth.DeviceDraft(body), clientOf(ctx))
	return deviceSession{in.Token, in.Player.Nickname, in.Player.ID, in.New}, err
}

type deviceCode struct {
	Code      string    `json:"code" doc:"It works once. Case and the dash do not matter."`
	Page      string    `json:"page" doc:"The path of the site's page on which the player types it, to get an account."`
	ExpiresAt time.Time `json:"expires_at" doc:"15 minutes from now."`
}

func (s *server) createDeviceCode(ctx context.Context, by actor.Actor, _, _ nothing) (deviceCode, error) {
	code, err := s.app.Accounts.NewDeviceCode(ctx, by)
	return deviceCode{code.Code, auth.DeviceCodePath, code.ExpiresAt}, err
}

// WithDeviceCode is a device's code in a body.
type WithDeviceCode struct {
	Code string `json:"code" doc:"From POST /device-codes."`
}

type deviceAccount struct {
	WithDeviceCode
	Email    string `json:"email" doc:"Where a reset link goes."`
	Password string `json:"password" doc:"8 to 256 characters."`
}

func (s *server) signUpDevice(ctx context.Context, _ actor.Actor, _ nothing, body deviceAccount) (signedIn, error) {
	return sessionOrError(s.app.Accounts.SignUpDevice(ctx, body.Code, body.Email, body.Password, clientOf(ctx)))
}

func (s *server) addDevice(ctx context.Context, by actor.Actor, _ nothing, body WithDeviceCode) (nothing, error) {
	_, err := s.app.Merges.AddDevice(ctx, by, body.Code, clientOf(ctx))
	return nothing{}, err
}

type newNickname struct {
	Nickname string `json:"nickname" doc:"3 to 20 ASCII letters, digits and underscores."`
}

func (s *server) renameDevicePlayer(ctx context.Context, by actor.Actor, in OfMember, body newNickname) (memberAnswer, error) {
	m, err := s.app.Accounts.RenameDevicePlayer(ctx, by, in.Community, in.Player, body.Nickname)
	return memberOf(m), err
}

type externalLink struct {
	ExternalID string `json:"external_id" doc:"Up to 200 characters, or empty to take it away."`
	MergeGuest bool   `json:"merge_guest,omitempty" doc:"Merges a guest who has the id into this member, which cannot be undone."`
}

func (s *server) linkExternalID(ctx context.Context, by actor.Actor, in OfMember, body externalLink) (memberAnswer, error) {
	m, err := s.app.Merges.LinkExternal(ctx, by, in.Community, in.Player, body.ExternalID, body.MergeGuest)
	return memberOf(m), err
}

// resolveExternalMember puts a player's id in a path that names a member by external:ID, since that parameter is a number.
func (s *server) resolveExternalMember(r *http.Request, by actor.Actor) (*http.Request, error) {
	slug := communityIn(r.URL.Path)
	members := Prefix + "/communities/" + slug + "/members/"
	rest, isMember := strings.CutPrefix(r.URL.EscapedPath(), members)
	if !isMember {
		return r, nil
	}
	escaped, _, _ := strings.Cut(rest, "/")
	reference, _ := url.PathUnescape(escaped) // EscapedPath gives nothing that it refuses
	who := community.ParseWho(reference)
	if who.ExternalID == "" {
		return r, nil
	}
	m, err := s.app.Communities.Member(r.Context(), by, slug, who)
	if err != nil {
		return r, err
	}
	r = r.Clone(r.Context())
	r.URL.Path, r.URL.RawPath = members+strconv.FormatInt(int64(m.ID), 10)+rest[len(escaped):], ""
	return r, nil
}

type newOrigins struct {
	Origins []string `json:"origins" doc:"Up to 20 websites, such as https://game.example."`
}

func (s *server) setOrigins(ctx context.Context, by actor.Actor, in ofCommunityKey, body newOrigins) (Key, error) {
	k, err := s.app.Keys.SetOrigins(ctx, by, in.Community, in.ID, body.Origins)
	return keyOf(k), err
}

type reports struct {
	Results []Report `json:"results" doc:"1 to 100, without pictures, and with up to 1,200 seats in all."`
}

type receipts struct {
	Results []receipt `json:"results" doc:"In the order sent."`
}

func (s *server) reportResults(ctx context.Context, by actor.Actor, in OnBoard, body reports) (none receipts, err error) {
	drafts := make([]result.Draft, len(body.Results))
	for i, report := range body.Results {
		if drafts[i], err = report.draft(); err != nil {
			return none, result.InBatch(i, err)
		}
	}
	settled, err := s.app.Results.ReportMany(ctx, by, in.ref(), drafts)
	return receipts{each(settled, receiptOf)}, err
}

type ofExternalResult struct {
	OnBoard
	ExternalID string `path:"external_id" doc:"The one that it was reported with."`
}

func (s *server) getResultByExternalID(ctx context.Context, by actor.Actor, in ofExternalResult) (receipt, error) {
	return receiptOrError(s.app.Results.GetByExternalID(ctx, by, in.ref(), in.ExternalID))
}
