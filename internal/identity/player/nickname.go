package player

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// The length of a nickname.
const (
	MinNickname = 3
	MaxNickname = 20
)

var notInNickname = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// Reserved reports whether a nickname would collide with an address of the
// site, now or in a later version, or pass for the site's own voice. A nickname
// is its owner's invite link.
func Reserved(nickname string) bool {
	return slices.Contains([]string{
		"about", "account", "admin", "api", "arena", "assets", "battles", "bews", "cards", "communities", "dashboard",
		"discord", "docs", "embed", "forgot", "guide", "healthz", "help", "inbox", "invite", "join", "language", "lobby",
		"login", "logout", "market", "metrics", "moderator", "operator", "pictures", "placar", "play", "privacy", "ranks",
		"readyz", "reset", "results", "rewbs", "settings", "setup", "shop", "signup", "static", "stripe", "support",
		"tables", "terms", "trades",
	}, strings.ToLower(nickname))
}

// CheckNickname refuses what no player can be called.
func CheckNickname(nickname string) error {
	switch {
	case len(nickname) < MinNickname || len(nickname) > MaxNickname || notInNickname.MatchString(nickname):
		return apperr.Invalid("nickname_invalid").Int("Min", MinNickname).Int("Max", MaxNickname).At("nickname")
	case Reserved(nickname):
		return apperr.Invalid("nickname_reserved").With("Name", nickname).At("nickname")
	default:
		return nil
	}
}

// claimNickname makes a nickname the player's for good, unless it has been another's.
func claimNickname(tx *db.Tx, player id.Player, nickname string) error {
	var owner id.Player
	err := tx.Row(`
		INSERT INTO nicknames (key, player_id) VALUES ($1, $2)
		ON CONFLICT (key) DO UPDATE SET player_id = nicknames.player_id
		RETURNING player_id`, strings.ToLower(nickname), player).Scan(&owner)
	if err == nil && owner != player {
		return apperr.Conflict("nickname_taken").With("Name", nickname).At("nickname")
	}
	return err
}

// MaxNicknames is how many nicknames a player can have had, since each stays theirs.
const MaxNicknames = 10

// Rename gives a player a new nickname, or one that they had before.
func Rename(tx *db.Tx, player id.Player, nickname string) error {
	if err := CheckNickname(nickname); err != nil {
		return err
	}
	if err := claimNickname(tx, player, nickname); err != nil {
		return err
	}
	var held int
	if err := tx.Row(`SELECT COUNT(*) FROM nicknames WHERE player_id = $1`, player).Scan(&held); err != nil {
		return err
	}
	if held > MaxNicknames {
		return apperr.Conflict("too_many_nicknames").Int("Limit", MaxNicknames).At("nickname")
	}
	return tx.Exec(`UPDATE players SET nickname = $2 WHERE id = $1`, player, nickname)
}

// OfDiscord finds the player of a Discord account, or makes one with a nickname
// folded from its username.
func OfDiscord(tx *db.Tx, discordID, username string) (Player, error) {
	p, found, err := ByDiscordID(tx, discordID)
	if found || err != nil {
		return p, err
	}
	nickname, err := FreeNickname(tx, cmp.Or(folded(username), placeholderNickname(discordID)))
	if err != nil {
		return p, err
	}
	if p, err = Create(tx, Draft{Nickname: nickname, DiscordID: discordID}); apperr.Code(err) == "discord_id_taken" {
		p, _, err = ByDiscordID(tx, discordID) // another interaction has just made them
	}
	return p, err
}

// folded is the nickname that a username gives, or empty if too little of it is left.
func folded(username string) string {
	if stem := strings.Trim(notInNickname.ReplaceAllString(text.Plain(username), "_"), "_"); len(stem) >= MinNickname {
		return stem
	}
	return ""
}

// placeholderNickname is the nickname of a Discord account that is known by its id alone.
func placeholderNickname(discordID string) string {
	return "player_" + discordID[max(0, len(discordID)-6):]
}

// NicknameForPlaceholder is the nickname that a username gives a player who has never had any
// but a placeholder. It is empty for every other player.
func NicknameForPlaceholder(tx *db.Tx, p Player, username string) (string, error) {
	stem := folded(username)
	if stem == "" || !strings.HasPrefix(p.Nickname, placeholderNickname(p.DiscordID)) {
		return "", nil
	}
	held, err := db.Column[string](tx, `SELECT key FROM nicknames WHERE player_id = $1`, p.ID)
	if err != nil || len(held) != 1 {
		return "", err
	}
	return FreeNickname(tx, stem)
}

// CreateRegular adds a computer opponent. A lost race for its nickname has the operation run again.
func CreateRegular(tx *db.Tx, nickname string) (Player, error) {
	p := Player{Nickname: nickname, Regular: true, CreatedAt: tx.Now()}
	if err := p.insert(tx); err != nil {
		return p, err
	}
	return p, tx.Exec(`INSERT INTO nicknames (key, player_id) VALUES ($1, $2)`, strings.ToLower(nickname), p.ID)
}

// FreeNickname is a stem, with a number if someone has it already.
func FreeNickname(tx *db.Tx, stem string) (string, error) {
	for n, suffix := 2, ""; ; n, suffix = n+1, strconv.Itoa(n) {
		nickname := stem[:min(len(stem), MaxNickname-len(suffix))] + suffix
		_, err := ByNickname(tx, nickname)
		if errors.Is(err, ErrUnknown) && !Reserved(nickname) {
			return nickname, nil
		}
		if err != nil && !errors.Is(err, ErrUnknown) {
			return "", err
		}
	}
}
