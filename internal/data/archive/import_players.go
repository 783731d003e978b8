package archive

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/progress"
	"github.com/placar/placar/internal/platform/text"
)

// An archivedPlayer is a player of the archive. Its ids are those of this site, once it has been recognised.
type archivedPlayer struct {
	id, mergedInto      int64
	nickname, discordID string
	regular             bool
	// name and status are those of their membership, and empty for one who has none.
	name   string
	status community.Status
	guest  bool

	becomes treatment
	// guestName is the name under which they become a guest.
	guestName string
}

// A treatment is what becomes of a player of the archive.
type treatment int

const (
	// unchanged is for one who keeps their nickname, or needs none.
	unchanged treatment = iota
	// recognised is for one whom the site has already.
	recognised
	// renamed is for one who can sign in with Discord, and whose nickname is taken.
	renamed
	// madeGuest is for a member who is left without a nickname. Its owner can claim the guest.
	madeGuest
	// mentioned is for one whom receipts name though they were never a member: an operator who approved, or someone's inviter.
	mentioned
)

func (p *archivedPlayer) fields() []any {
	return []any{
		&p.id, db.Null(&p.mergedInto), db.Null(&p.nickname), db.Null(&p.discordID), &p.regular,
		db.Null(&p.name), db.Null(&p.status), db.Null(&p.guest),
	}
}

// recognisePlayers takes a Discord account that the site knows for the same person, and
// nothing else: a nickname proves nothing. Everyone else is a new player.
func (m *copier) recognisePlayers(tx *db.Tx) (err error) {
	m.players, err = db.All(m.from, (*archivedPlayer).fields, `
		SELECT id, merged_into, nickname, discord_id, regular, name, status, guest
		FROM players LEFT JOIN members ON player_id = id ORDER BY id`)
	if err != nil {
		return err
	}
	newIDs := m.numbers[players].after
	for i, p := range m.players {
		if p.discordID == "" {
			continue
		}
		here, found, err := player.ByDiscordID(tx, p.discordID)
		if err != nil {
			return err
		}
		if found {
			newIDs[i], m.players[i].becomes = int64(here.ID), recognised
		}
	}
	for i, p := range m.players {
		if m.players[i].id = newIDs[i]; p.mergedInto == 0 {
			continue
		}
		if m.holders[newIDs[i]], err = m.newID(players, p.mergedInto); err != nil {
			return err
		}
	}
	return nil
}

// player stores a new player as nobody, until namePlayers.
func (m *copier) player(r row) error {
	if i, _ := slices.BinarySearch(m.numbers[players].before, r.number("id")); m.players[i].becomes == recognised {
		return errSkip
	}
	demote(r)
	r.set("nickname", nil)
	r.set("discord_id", nil)
	if err := m.renumber(r, "id", players); err != nil {
		return err
	}
	return m.renumber(r, "merged_into", players)
}

// rowsPerName is about how many rows it takes to give a player one.
const rowsPerName = 16

// namePlayers comes last, since nicknames show across the site.
func (m *copier) namePlayers(ctx context.Context) error {
	if err := m.eachPlayer(ctx, unchanged, keepNickname); err != nil {
		return err
	}
	// Only now, or they could take the nickname of one who follows.
	if err := m.eachPlayer(ctx, renamed, giveFreeNickname); err != nil {
		return err
	}
	m.chooseGuestNames()
	err := m.eachPlayer(ctx, madeGuest, func(tx *db.Tx, p *archivedPlayer) error {
		return community.MakeGuest(tx, m.id, id.Player(p.id), p.guestName)
	})
	if err != nil {
		return err
	}
	return m.eachPlayer(ctx, mentioned, func(tx *db.Tx, p *archivedPlayer) error {
		return community.KeepGuestName(tx, m.id, id.Player(p.id), p.guestName)
	})
}

// eachPlayer stores something, in chunks, for each player who has a treatment so far.
func (m *copier) eachPlayer(ctx context.Context, having treatment, store func(*db.Tx, *archivedPlayer) error) error {
	var chosen []*archivedPlayer
	for i, p := range m.players {
		if p.becomes == having && p.mergedInto == 0 && !p.regular && !p.guest {
			chosen = append(chosen, &m.players[i])
		}
	}
	return db.EachChunk(progress.Without(ctx), m.to, chosen, rowsPerName, func(tx *db.Tx, some []*archivedPlayer) error {
		for _, p := range some {
			if err := store(tx, p); err != nil {
				return err
			}
		}
		return touch(tx, m.id)
	})
}

// keepNickname gives a member their nickname if it is free, and notes what becomes of everyone else.
func keepNickname(tx *db.Tx, p *archivedPlayer) error {
	free, err := player.FreeNickname(tx, cmp.Or(p.nickname, "player"))
	member := p.status != ""
	switch p.becomes = unchanged; {
	case err != nil:
		return err
	case member && free == p.nickname:
		return giveNickname(tx, p, free)
	case p.discordID != "":
		p.becomes = renamed
	case member && p.status != community.Erased:
		p.becomes = madeGuest
	case !member && p.nickname != "":
		p.becomes = mentioned
	}
	return nil
}

func giveFreeNickname(tx *db.Tx, p *archivedPlayer) error {
	free, err := player.FreeNickname(tx, cmp.Or(p.nickname, "player"))
	if err != nil {
		return err
	}
	return giveNickname(tx, p, free)
}

// errPlayersChanged says that trying again will go better.
var errPlayersChanged = apperr.Conflict("archive_players_changed")

// giveNickname gives the Discord account with it, since whoever signs in must find a player who has a nickname.
func giveNickname(tx *db.Tx, p *archivedPlayer, nickname string) error {
	if err := player.Rename(tx, id.Player(p.id), nickname); err != nil || p.discordID == "" {
		return err
	}
	_, taken, err := player.ByDiscordID(tx, p.discordID)
	if err != nil {
		return err
	}
	if taken {
		return errPlayersChanged
	}
	return player.LinkDiscord(tx, id.Player(p.id), p.discordID)
}

// chooseGuestNames gives a name a number if another guest has it.
func (m *copier) chooseGuestNames() {
	taken := map[string]bool{}
	for _, p := range m.players {
		if p.guest {
			taken[text.Key(p.name)] = true
		}
	}
	for _, having := range []treatment{madeGuest, mentioned} {
		for i, p := range m.players {
			if p.becomes != having {
				continue
			}
			stem := cmp.Or(p.name, p.nickname)
			name := stem
			for n := 2; taken[text.Key(name)]; n++ {
				name = stem + " " + strconv.Itoa(n)
			}
			m.players[i].guestName, taken[text.Key(name)] = name, true
		}
	}
}

// requireSamePlayers refuses if a player with a Discord account has been merged or deleted
// meanwhile, since that passed over the hidden community.
func (m *copier) requireSamePlayers(tx *db.Tx) error {
	var linked []int64
	for _, p := range m.players {
		if p.discordID != "" && !p.guest {
			linked = append(linked, p.id)
		}
	}
	changed, err := tx.Row(`SELECT 1 FROM players WHERE id = ANY($1) AND nickname IS NULL LIMIT 1`, db.List(linked)).Find(new(int))
	if changed {
		return errPlayersChanged
	}
	return err
}

func (m *copier) countPlayers() Outcome {
	counts := map[treatment]int{}
	for _, p := range m.players {
		counts[p.becomes]++
	}
	return Outcome{Known: counts[recognised], Renamed: counts[renamed], Guests: counts[madeGuest]}
}
