package archive

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/text"
)

// The tables whose ids others hold, or that are copied in a way of their own.
const (
	auctions    = "auctions"
	boards      = "boards"
	communities = "communities"
	entrants    = "entrants"
	fixtures    = "fixtures"
	history     = "history"
	imports     = "imports"
	items       = "items"
	jobsTable   = "jobs"
	pictures    = "pictures"
	players     = "players"
	products    = "products"
	results     = "results"
	nights      = "nights"
	tags        = "tags"
	tournaments = "tournaments"
	transfers   = "transfers"
	xpAwards    = "xp_awards"
)

// A tableRule is how a table's rows travel.
type tableRule struct {
	// where picks the rows of the community $1.
	where string
	// ids says which table's id each column holds. A row's own is renumbered unasked.
	ids map[string]string
	// onExport blanks, on the way out, what must stay behind.
	onExport func(row) error
	// onImport changes, on the way in, what ids cannot say. It comes after them.
	onImport func(*copier, row) error
}

type ids = map[string]string

const (
	ofCommunity  = `community_id = $1`
	ofBoard      = `board_id IN (SELECT id FROM boards WHERE community_id = $1)`
	ofTournament = `tournament_id IN (SELECT id FROM tournaments WHERE community_id = $1)`
	ofResult     = `result_id IN (SELECT id FROM results WHERE ` + ofBoard + `)`
)

// archived is what an archive holds, besides the players that these name. A test
// fails for a table, or a column of ids, that nobody has decided about.
var archived = map[string]tableRule{
	communities: {where: `id = $1`, onExport: detach, onImport: (*copier).community},
	"members":   {where: ofCommunity, ids: ids{"community_id": communities, "player_id": players}, onImport: (*copier).member},
	"log": {where: ofCommunity, ids: ids{
		"community_id": communities, "actor_id": players, "board_id": boards, "result_id": results, "player_id": players,
	}},

	boards: {where: ofCommunity, ids: ids{"community_id": communities}, onExport: joinParts},
	history: {where: ofBoard, ids: ids{
		"board_id": boards, "result_id": results, "player_id": players,
	}, onImport: (*copier).entrant},
	"standings": {where: ofBoard, ids: ids{"board_id": boards, "player_id": players}, onImport: (*copier).entrant},

	results: {where: ofBoard, ids: ids{
		"board_id": boards, "picture_id": pictures, "reporter_id": players, "import_id": imports,
	}},
	pictures:      {where: `id IN (SELECT picture_id FROM results WHERE ` + ofBoard + `)`},
	"seats":       {where: ofResult, ids: ids{"result_id": results, "player_id": players}},
	tags:          {where: ofCommunity, ids: ids{"community_id": communities, "merged_into": tags}},
	"result_tags": {where: ofResult, ids: ids{"result_id": results, "tag_id": tags}},
	"votes":       {where: ofResult, ids: ids{"result_id": results, "player_id": players}},
	"settlements": {where: ofResult, ids: ids{"result_id": results, "actor_id": players}, onImport: (*copier).settlement},
	"reversals":   {where: ofResult, ids: ids{"result_id": results, "actor_id": players}},
	xpAwards:      {where: ofResult, ids: ids{"result_id": results, "player_id": players}},

	"economies": {where: ofCommunity, ids: ids{"community_id": communities}, onImport: (*copier).economy},
	transfers: {where: `currency = $1`, onImport: (*copier).transfer, ids: ids{
		"currency": communities, "source": players, "destination": players, "undoes": transfers, "actor_id": players,
	}},
	"wallets":     {where: `currency = $1`, ids: ids{"currency": communities, "player_id": players}},
	"ledger_days": {where: `currency = $1`, ids: ids{"currency": communities}},
	"payouts": {where: ofCommunity, ids: ids{
		"community_id": communities, "result_id": results, "player_id": players,
		"heir_id": players, "rival_id": players, "transfer_id": transfers,
	}},
	"payout_days": {where: ofCommunity, ids: ids{"community_id": communities, "player_id": players}},
	"meetings": {where: ofCommunity, onImport: (*copier).meeting, ids: ids{
		"community_id": communities, "low": players, "high": players, "result_id": results,
	}},

	products: {where: ofCommunity, ids: ids{"community_id": communities}},
	items: {where: ofCommunity, onExport: forgetRoleHolder, ids: ids{
		"community_id": communities, "player_id": players, "product_id": products,
	}},
	"looks":  {where: ofCommunity, ids: ids{"community_id": communities, "player_id": players}},
	auctions: {where: ofCommunity, ids: ids{"community_id": communities, "product_id": products, "leader_id": players}},
	"emojis": {where: `EXISTS (SELECT 1 FROM products WHERE community_id = $1 AND value LIKE '%:' || emojis.id || '>')`,
		onImport: (*copier).emoji},

	imports: {where: ofCommunity, onExport: forgetUndoer, ids: ids{"community_id": communities, "board_id": boards, "actor_id": players}},
	"openings": {where: `import_id IN (SELECT id FROM imports WHERE community_id = $1)`, ids: ids{
		"import_id": imports, "player_id": players, "transfer_id": transfers,
	}},

	tournaments: {
		where: ofCommunity, ids: ids{"community_id": communities, "board_id": boards}, onExport: playByHand, onImport: (*copier).tournament,
	},
	entrants: {where: ofTournament, ids: ids{"tournament_id": tournaments}},
	"rosters": {
		where: `entrant_id IN (SELECT id FROM entrants WHERE ` + ofTournament + `)`, ids: ids{"entrant_id": entrants, "player_id": players},
	},
	"prizes": {where: ofTournament, ids: ids{
		"tournament_id": tournaments, "entrant_id": entrants, "player_id": players, "product_id": products,
	}},
	fixtures:        {where: ofBoard, ids: ids{"board_id": boards, "tournament_id": tournaments}},
	"fixture_games": {where: ofResult, ids: ids{"result_id": results, "fixture_id": fixtures}},

	"match_queues": {where: ofCommunity, ids: ids{"community_id": communities, "board_id": boards}},
	nights:         {where: ofCommunity, ids: ids{"community_id": communities, "board_id": boards}},

	jobsTable: {where: timersOfCommunity(), onExport: release, onImport: (*copier).timer},
}

// timers are the jobs that travel, each with the table whose id is its key. The rest speak to Discord.
var timers = map[jobs.Kind]string{
	board.SeasonJob: boards, result.DeadlineJob: results, shop.RentalJob: items,
	shop.AuctionJob: auctions, admin.SeasonJob: communities, membership.UnbanJob: communities, tournament.Job: tournaments,
	matchmaking.NightJob: nights,
}

func timersOfCommunity() string {
	where := map[string]string{communities: `id = $1`, results: ofBoard}
	var conditions []string
	for kind, table := range timers {
		conditions = append(conditions,
			fmt.Sprintf(`kind = '%s' AND key IN (SELECT id FROM %s WHERE %s)`, kind, table, cmp.Or(where[table], ofCommunity)))
	}
	return strings.Join(conditions, " OR ")
}

// detach leaves behind what ties a community to its site. Only the owner of a
// Discord server can say where that belongs.
func detach(r row) error {
	r.set("discord_server", nil)
	r.set("hooked", false)
	r.set("suspended", false)
	return nil
}

// playByHand makes a cup an ordinary tournament, since its teams stay behind. One that has finished needs none, and keeps
// the rule by which its trophies were given.
func playByHand(r row) error {
	if r.text("status") != string(tournament.Finished) {
		r.set("automatic", false)
	}
	return nil
}

// joinParts goes with exportHistory.
func joinParts(r row) error {
	r.set("parts", "[]")
	return nil
}

// forgetUndoer blanks what only an undoing that is under way needs.
func forgetUndoer(r row) error {
	r.set("undone_by", nil)
	return nil
}

func forgetRoleHolder(r row) error {
	r.set("role_holder", "")
	return nil
}

func release(r row) error {
	for _, column := range []string{"attempts", "lease_until", "generation"} {
		r.set(column, int64(0))
	}
	return nil
}

// community hides it, and marks it as one whose import is under way.
func (m *copier) community(r row) error {
	r.set("slug", community.HiddenSlug(m.id))
	r.set("hidden", true)
	r.set("updating", true)
	return detach(r)
}

// member works out again what the name is searched by.
func (m *copier) member(r row) error {
	r.set("name_key", text.Key(r.text("name")))
	r.set("name_plain", text.Plain(r.text("name")))
	return nil
}

func (m *copier) timer(r row) error { return m.renumber(r, "key", timers[jobs.Kind(r.text("kind"))]) }

func (m *copier) entrant(r row) error {
	if m.galleries[r.number("board_id")] {
		return m.renumber(r, "entrant_id", results)
	}
	if m.derived[r.number("board_id")] {
		return m.derivedLine(r)
	}
	return m.renumber(r, "entrant_id", players)
}

// derivedLine is for a derived board, whose arrivals are the ids of results, and whose entrants may be in a split.
func (m *copier) derivedLine(r row) error {
	if slices.Contains(r.columns, "arrival") {
		r.set("arrival", r.number("result_id"))
	}
	split, _ := board.SplitEntrant(r.number("entrant_id"))
	if split != 0 {
		renewed, err := m.newID(tags, int64(split))
		if err != nil {
			return err
		}
		split = id.Tag(renewed)
	}
	r.set("entrant_id", board.JoinEntrant(split, r.number("player_id")))
	return m.renumber(r, "reached_arrival", results)
}

// meeting keeps the lower id first, which a player whom the site had already can upset.
func (m *copier) meeting(r row) (err error) {
	low, high := r.number("low"), r.number("high")
	if low < 0 {
		low, err = m.newID(boards, -low)
		low = -low
	}
	r.set("low", min(low, high))
	r.set("high", max(low, high))
	return err
}

// transfer renumbers the causes that are looked up, which are those of results.
// Any other need only stay apart from the causes of this site.
func (m *copier) transfer(r row) error {
	cause := r.text("cause")
	kind, numbers, _ := strings.Cut(cause, ":")
	if reason := ledger.Reason(kind); reason != ledger.Payout && reason != ledger.Reversal {
		r.set("cause", cause+":into"+strconv.FormatInt(r.number("currency"), 10))
		return nil
	}
	var oldResult, revision, oldPlayer int64
	_, malformed := fmt.Sscanf(numbers, "%d:%d:%d", &oldResult, &revision, &oldPlayer)
	newResult, noResult := m.newID(results, oldResult)
	newPlayer, noPlayer := m.newID(players, oldPlayer)
	r.set("cause", ledger.Cause(kind, newResult, revision, newPlayer))
	return cmp.Or(noResult, noPlayer, malformed)
}

func (m *copier) settlement(r row) error {
	return rewrite(r, "arithmetic", func(a *result.Breakdown) error {
		for i, seat := range a.Seats {
			player, err := m.newID(players, int64(seat.Player))
			if err != nil {
				return err
			}
			a.Seats[i].Player = id.Player(player)
		}
		return nil
	})
}

func (m *copier) economy(r row) error {
	return rewrite(r, "settings", func(s *currency.Settings) error {
		s.ExcludedMembers, s.ExcludedBoards = known(m, players, s.ExcludedMembers), known(m, boards, s.ExcludedBoards)
		return nil
	})
}

func (m *copier) tournament(r row) error {
	return rewrite(r, "settings", func(s *tournament.Settings) error {
		for i, prize := range s.Prizes {
			s.Prizes[i].Product = cmp.Or(known(m, products, []id.Product{prize.Product})...)
		}
		return nil
	})
}

// known renumbers a list, less those that the archive does not hold.
func known[ID ~int64](m *copier, table string, list []ID) (renumbered []ID) {
	for _, old := range list {
		if renewed, err := m.newID(table, int64(old)); err == nil {
			renumbered = append(renumbered, ID(renewed))
		}
	}
	return renumbered
}

// emoji keeps the picture that this site has, which other communities may show.
func (m *copier) emoji(r row) error {
	if slices.Contains(m.knownEmojis, r.text("id")) {
		return errSkip
	}
	return nil
}

func rewrite[T any](r row, column string, change func(*T) error) error {
	var value T
	if json.Unmarshal([]byte(r.text(column)), &value) != nil {
		return backup.ErrDamaged
	}
	if err := change(&value); err != nil {
		return err
	}
	encoded, err := json.Marshal(value)
	r.set(column, string(encoded))
	return err
}
