package xp

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/progression/xptotal"
	"github.com/placar/placar/internal/rules/leveling"
)

// sums is what a player's awards add up to, or what is stored for them.
type sums struct {
	xp, invites leveling.XP
	realMatches int
	// skippedCards counts the cards of imported levels.
	skippedCards int
}

type playerDay struct {
	player id.Player
	day    int
}

type daySums struct {
	tally    Tally
	missions leveling.XP
}

// Audit adds up every award, and reports each total, day, invite and
// collection that is stored otherwise. Invited names a player once for each invite that has paid them.
func Audit(tx *db.Tx, invited []id.Player, report func(i18n.Message)) error {
	differs := func(player id.Player, what string, stored, summed any) {
		report(i18n.M("audit.xp").With("Name", nameOf(tx, player)).With("Column", what).
			With("Stored", fmt.Sprint(stored)).With("Summed", fmt.Sprint(summed)))
	}
	summed, days, unbalanced, err := sumAwards(tx)
	if err != nil {
		return err
	}
	for _, a := range unbalanced {
		differs(a.Player, fmt.Sprint("amount, result ", a.Result), a.Amount, a.Sum(anyLine))
	}
	stored, storedDays, err := readStored(tx, invited)
	if err != nil {
		return err
	}
	for _, player := range union(stored, summed, cmp.Compare) {
		switch got, want := stored[player], summed[player]; {
		case got.xp != want.xp:
			differs(player, "xp", got.xp, want.xp)
		case got.realMatches != want.realMatches:
			differs(player, "real_matches", got.realMatches, want.realMatches)
		case got.invites != want.invites:
			differs(player, "invites", got.invites, want.invites)
		}
	}
	byPlayer := func(a, b playerDay) int { return cmp.Or(cmp.Compare(a.player, b.player), cmp.Compare(a.day, b.day)) }
	for _, key := range union(storedDays, days, byPlayer) {
		if storedDays[key] != days[key] {
			differs(key.player, fmt.Sprint("day ", key.day), storedDays[key], days[key])
		}
	}
	type row struct {
		total
		cards int
	}
	holders, err := db.All(tx, func(r *row) []any { return append(r.Fields(), &r.cards) },
		`SELECT `+xptotal.Columns+`, (SELECT COUNT(*) FROM cards c WHERE c.player_id = t.player_id) FROM xp_totals t`)
	for _, r := range holders {
		// A merge can leave more.
		if due := len(leveling.Milestones(1, max(r.PeakLevel, leveling.Level(r.XP)))) - summed[r.Player].skippedCards; r.cards < due {
			differs(r.Player, "cards", r.cards, due)
		}
	}
	return err
}

func anyLine(Line) bool { return true }

func union[K comparable, V any](a, b map[K]V, compare func(K, K) int) []K {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.SortFunc(keys, compare)
	return slices.Compact(keys)
}

// sumAwards also gives the awards whose lines do not add up to their amount.
func sumAwards(tx *db.Tx) (players map[id.Player]sums, days map[playerDay]daySums, unbalanced []Award, err error) {
	players, days = map[id.Player]sums{}, map[playerDay]daySums{}
	err = db.Each(tx, (*heldAward).fields, func(r heldAward) {
		s, key := players[r.holder], playerDay{r.holder, r.Day}
		players[r.holder] = sums{
			s.xp + r.Amount, s.invites + r.Sum(For(leveling.ReasonInvite)),
			s.realMatches + r.Tally.realMatches(), s.skippedCards + r.Unrewarded.Cards,
		}
		days[key] = daySums{days[key].tally.plus(r.Tally, 1), days[key].missions + r.Sum(For(leveling.ReasonMission))}
		if r.Sum(anyLine) != r.Amount {
			unbalanced = append(unbalanced, r.Award)
		}
	}, `SELECT `+heldAwardColumns+` FROM xp_awards`)
	return players, days, unbalanced, err
}

func readStored(tx *db.Tx, invited []id.Player) (map[id.Player]sums, map[playerDay]daySums, error) {
	type row struct {
		playerDay
		daySums
	}
	players, days := map[id.Player]sums{}, map[playerDay]daySums{}
	if err := db.Each(tx, (*total).Fields, func(t total) { players[t.Player] = sums{xp: t.XP, realMatches: t.RealMatches} },
		`SELECT `+xptotal.Columns+` FROM xp_totals`); err != nil {
		return players, days, err
	}
	for _, p := range invited {
		s := players[p]
		s.invites += leveling.Invite
		players[p] = s
	}
	return players, days, db.Each(tx, func(r *row) []any { return []any{&r.player, &r.day, db.JSON(&r.tally)} }, func(r row) {
		days[r.playerDay] = daySums{r.tally, r.tally.rewards(r.day)}
	}, `SELECT player_id, day, tally FROM xp_days`)
}

func nameOf(tx *db.Tx, player id.Player) (name string) {
	// A finding is worth more than its name.
	_, _ = tx.Row(`SELECT COALESCE(nickname, (SELECT MIN(name) FROM members WHERE player_id = $1)) FROM players WHERE id = $1`,
		player).Find(&name)
	return fmt.Sprintf("%s (%d)", name, player)
}
