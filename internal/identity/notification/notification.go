// Package notification stores what each player is told. Package inbox reads it.
package notification

import (
	"strconv"
	"strings"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// A Kind of notice has its text under "notice.<kind>" in the catalogue.
type Kind string

// The kinds.
const (
	ResultAwaits      Kind = "result_awaits"
	ResultDisputed    Kind = "result_disputed"
	ResultApproved    Kind = "result_approved"
	ResultRejected    Kind = "result_rejected"
	ResultEdited      Kind = "result_edited"
	ResultCancelled   Kind = "result_cancelled"
	ResultRecorded    Kind = "result_recorded"
	ResultLeftOut     Kind = "result_left_out"
	ResultAppealed    Kind = "result_appealed"
	AppealDismissed   Kind = "appeal_dismissed"
	RatingReplayed    Kind = "rating_replayed"
	RatingSet         Kind = "rating_set"
	BoardSeasonEnded  Kind = "board_season_ended"
	MissionsRecounted Kind = "xp_missions_recounted"
	InviteReversed    Kind = "xp_invite_reversed"
	XPImported        Kind = "xp_imported"
	XPImportUndone    Kind = "xp_import_undone"
	LevelChanged      Kind = "level_changed"
	CardDropped       Kind = "card_dropped"
	InviteJoined      Kind = "invite_joined"
	InvitePaid        Kind = "invite_paid"
	JoinAsked         Kind = "join_asked"
	JoinGranted       Kind = "join_granted"
	JoinDeclined      Kind = "join_declined"
	ClaimMade         Kind = "claim_made"
	ClaimGranted      Kind = "claim_granted"
	ClaimDeclined     Kind = "claim_declined"
	CommunityAsked    Kind = "community_asked"
	CommunityMade     Kind = "community_made"
	CommunityDenied   Kind = "community_denied"
	PostPaused        Kind = "discord_post_paused"
	RoleStuck         Kind = "discord_role_stuck"
)

// The kinds that concern a community's shop.
const (
	ItemRevoked         Kind = "shop_item_revoked"
	ItemRefunded        Kind = "shop_item_refunded"
	RentalEnded         Kind = "shop_rental_ended"
	RoleRefused         Kind = "shop_role_refused"
	Outbid              Kind = "shop_outbid"
	BidReturned         Kind = "shop_bid_returned"
	AuctionWon          Kind = "shop_auction_won"
	SeasonEnding        Kind = "shop_season_ending"
	HalvingComing       Kind = "shop_halving_coming"
	BalanceAdjusted     Kind = "shop_balance_adjusted"
	BalanceHalved       Kind = "shop_balance_halved"
	BalanceImported     Kind = "shop_balance_imported"
	BalanceImportUndone Kind = "shop_balance_import_undone"
	BalanceReset        Kind = "shop_balance_reset"
)

// The kinds that concern Rewbs.
const (
	BewSad            Kind = "bew_sad"
	BewMiserable      Kind = "bew_miserable"
	BewFled           Kind = "bew_fled"
	BewFledAfterDuel  Kind = "bew_fled_after_duel"
	ArenaDefended     Kind = "duel_defended"
	Challenged        Kind = "duel_challenged"
	ChallengeDeclined Kind = "duel_declined"
	ChallengeFought   Kind = "duel_fought"
	CupWon            Kind = "duel_cup_won" //nolint:gosec // no credential
	CupLost           Kind = "duel_cup_lost"
	TradeOffered      Kind = "trade_offered"
	TradeDone         Kind = "trade_done"
	TradeCancelled    Kind = "trade_cancelled"
	TradeEnded        Kind = "trade_ended"
	RewbsReceived     Kind = "trade_gift"
	BewSold           Kind = "trade_sold"
)

// The kinds that concern real money.
const (
	PaymentCredited Kind = "payment_credited"
	PaymentReturned Kind = "payment_returned"
	PaymentFailed   Kind = "payment_failed"
	PaymentAnomaly  Kind = "payment_odd"
)

// Area is the kind's first word, which says what it concerns.
func (k Kind) Area() string {
	area, _, _ := strings.Cut(string(k), "_")
	return area
}

// OfShop reports whether the kind concerns a community's shop.
func (k Kind) OfShop() bool { return k.Area() == "shop" }

// Event is what a notice tells.
type Event struct {
	Kind      Kind
	Community id.Community
	Result    id.Result
	// Other is the player whom it is about.
	Other  id.Player
	Detail string
	// arguments fill the other blanks of its sentence.
	arguments []i18n.Arg
}

// Int fills {{.name}} in the sentence with a number.
func (n Event) Int(name string, number int) Event {
	n.arguments = i18n.Message{Args: n.arguments}.Int(name, number).Args
	return n
}

// Nest fills {{.name}} in the sentence with a message.
func (n Event) Nest(name string, inner i18n.Message) Event {
	n.arguments = i18n.Message{Args: n.arguments}.Nest(name, inner).Args
	return n
}

// A Notification is an event in an inbox.
type Notification struct {
	Event
	ID   int64
	To   id.Player
	At   time.Time
	Seen bool
	// These are as they are now, and empty where the event has none.
	CommunitySlug, CommunityName, BoardName, OtherName string
}

// Message describes the notice as a sentence.
func (n Notification) Message() i18n.Message {
	sentence := i18n.M("notice." + string(n.Kind))
	sentence.Args = n.arguments
	return sentence.With("Community", n.CommunityName).With("Board", n.BoardName).
		With("Other", n.OtherName).With("Detail", n.Detail).With("Result", strconv.FormatInt(int64(n.Result), 10))
}

// StopAsking takes back the notices that ask for an answer to a result.
func StopAsking(tx *db.Tx, result id.Result) error {
	return tx.Exec(`
		DELETE FROM notices
		WHERE result_id = $1 AND kind IN ('result_awaits', 'result_disputed', 'result_appealed')`, result)
}

// StopAskingAllBut takes back the requests to approve a result, except those of some players.
func StopAskingAllBut(tx *db.Tx, result id.Result, asked []id.Player) error {
	return tx.Exec(`DELETE FROM notices WHERE result_id = $1 AND kind = 'result_awaits' AND NOT (player_id = ANY($2))`,
		result, db.List(asked))
}

// MaxUnseen is where the count of unseen notices stops.
const MaxUnseen = 99

// Unseen counts a player's unseen notices.
func Unseen(tx *db.Tx, player id.Player) (count int, err error) {
	err = tx.Row(`SELECT COUNT(*) FROM (SELECT 1 FROM notices WHERE player_id = $1 AND NOT seen LIMIT $2) few`,
		player, MaxUnseen).Scan(&count)
	return count, err
}

// Merge gives one player's inbox to another.
func Merge(tx *db.Tx, from, into id.Player) error {
	if err := tx.Exec(`UPDATE notices SET player_id = $2 WHERE player_id = $1`, from, into); err != nil {
		return err
	}
	return tx.Exec(`UPDATE notices SET other_id = $2 WHERE other_id = $1`, from, into)
}

// Erase empties a player's inbox.
func Erase(tx *db.Tx, player id.Player) error {
	return tx.Exec(`DELETE FROM notices WHERE player_id = $1 OR other_id = $1`, player)
}

// Columns reads a Notification, less its names, from notices n.
const Columns = `n.id, n.player_id, n.at, n.seen, n.kind, n.community_id, n.result_id, n.other_id, n.detail, n.arguments`

// Fields is where Columns go.
func (n *Notification) Fields() []any {
	return []any{
		&n.ID, &n.To, &n.At, &n.Seen, &n.Kind, db.Null(&n.Community), db.Null(&n.Result), db.Null(&n.Other), &n.Detail,
		db.JSON(&n.arguments),
	}
}

// MarkSeen marks a player's notices up to and including one.
func MarkSeen(tx *db.Tx, player id.Player, through int64) error {
	return tx.Exec(`UPDATE notices SET seen = TRUE WHERE player_id = $1 AND NOT seen AND id <= $2`, player, through)
}

// Lifetime is how long a notice is kept.
const Lifetime = 180 * 24 * time.Hour

// DeleteExpired deletes some that are older, and reports whether it found any. Those have the lowest ids.
func DeleteExpired(tx *db.Tx) (bool, error) {
	return tx.Changed(`DELETE FROM notices WHERE at < $1 AND id IN (SELECT id FROM notices ORDER BY id LIMIT 1000)`,
		tx.Now().Add(-Lifetime))
}
