package community

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// MaxMemberName is the limit of a guest's name or a display name, in characters.
const MaxMemberName = 100

// Who names a player by exactly one of ID, Name, Nickname, DiscordID and ExternalID.
type Who struct {
	ID id.Player
	// Name is a member's name or nickname, or else a new guest's name.
	Name      string
	Nickname  string
	DiscordID string
	// ExternalID is a game's own id for a member, or else for a new guest.
	ExternalID string
	// Username goes with DiscordID, and gives a new player their nickname.
	// DisplayName goes with that or ExternalID, and is their name in this community.
	Username, DisplayName string
}

// ParseWho reads how an address names a member: by name, id:N, discord:N or external:ID.
func ParseWho(reference string) Who {
	kind, digits, _ := strings.Cut(reference, ":")
	switch number, err := strconv.ParseUint(digits, 10, 64); {
	case err == nil && kind == "id" && number != 0:
		return Who{ID: id.Player(number)}
	case err == nil && kind == "discord":
		return Who{DiscordID: digits}
	case kind == "external" && digits != "":
		return Who{ExternalID: digits}
	default:
		return Who{Name: reference}
	}
}

// checkGuestName refuses a name that would lead to someone else, or nowhere, as part of an address.
func checkGuestName(typed string) (string, error) {
	name, err := text.Line("name", typed, MaxMemberName)
	if err == nil && (ParseWho(name).Name == "" || name == "." || name == ".." || name == "/") {
		return "", apperr.Invalid("guest_name_reserved").With("Name", name).At("name")
	}
	return name, err
}

func (w Who) check() error {
	given := slices.DeleteFunc([]bool{w.ID != 0, w.Name != "", w.Nickname != "", w.DiscordID != "", w.ExternalID != ""}, func(set bool) bool {
		return !set
	})
	if len(given) != 1 {
		return apperr.Invalid("player_not_named")
	}
	return nil
}

// Field is the input that names the player, as the API spells it.
func (w Who) Field() string {
	switch {
	case w.Name == "" && w.Nickname != "":
		return "nickname"
	case w.Name == "" && w.DiscordID != "":
		return "discord_id"
	case w.Name == "" && w.ExternalID != "":
		return "external_id"
	default:
		return "name"
	}
}

// condition follows selectMember, with its argument.
func (w Who) condition() (condition string, key any) {
	switch {
	case w.ID != 0:
		return `AND m.player_id = $2`, w.ID
	case w.Name != "":
		return `AND m.name_key = $2 ORDER BY m.player_id`, text.Key(w.Name)
	case w.DiscordID != "":
		return `AND p.discord_id = $2`, text.Safe(w.DiscordID)
	case w.ExternalID != "":
		return `AND m.external_id = $2 AND m.external_id <> ''`, text.Safe(w.ExternalID) // as its index is spelled
	default:
		return `AND m.player_id = (SELECT player_id FROM nicknames WHERE key = $2)`, text.Key(w.Nickname)
	}
}

// A Mention names a player in a community.
type Mention struct {
	Community id.Community
	Who
}

// FindActive is FindOrAdd for many at once, as far as that has nothing to decide or to store.
// It leaves out the mentions that do not fit exactly one member, who is active and has the name given.
func FindActive(tx *db.Tx, mentions []Mention) (map[Mention]Member, error) {
	candidates := map[Mention][]Member{}
	for _, mention := range mentions {
		if _, asked := candidates[mention]; asked || mention.check() != nil {
			continue
		}
		candidates[mention] = nil
		condition, key := mention.condition()
		db.Lookup(tx, (*Member).fields, func(m Member) { candidates[mention] = append(candidates[mention], m) },
			selectMember+condition, mention.Community, key)
	}
	if err := tx.Flush(); err != nil {
		return nil, err
	}
	active := make(map[Mention]Member, len(candidates))
	for mention, found := range candidates {
		if len(found) == 1 && found[0].Status == Active && cmp.Or(mention.DisplayName, found[0].Name) == found[0].Name {
			active[mention] = found[0]
		}
	}
	return active, nil
}

// Find looks up someone who is or was a member.
func (a Access) Find(tx *db.Tx, who Who) (Member, error) {
	m, err := a.find(tx, who)
	if m.Status == importing {
		return Member{}, ErrNotAMember.With("Name", text.Quote(who.Name+who.Nickname+who.DiscordID))
	}
	return m, err
}

// find is Find with the members that an unfinished import has made.
func (a Access) find(tx *db.Tx, who Who) (Member, error) {
	if err := who.check(); err != nil {
		return Member{}, err
	}
	if who.ID != 0 {
		return MemberByID(tx, a.ID, who.ID)
	}
	if who.ExternalID != "" {
		return a.byExternalID(tx, who.ExternalID)
	}
	if who.Name != "" {
		if m, found, err := a.byName(tx, who.Name); found || err != nil {
			return m, err
		}
	}
	condition, key := Who{Nickname: who.Name + who.Nickname, DiscordID: who.DiscordID}.condition()
	m, err := db.One(tx, (*Member).fields, selectMember+condition, a.ID, key)
	return m, db.Missing(err, ErrNotAMember.With("Name", text.Quote(who.Name+who.Nickname+who.DiscordID)))
}

// byName prefers a player to a guest of the same name, who is most often the
// same person waiting to be merged.
func (a Access) byName(tx *db.Tx, name string) (Member, bool, error) {
	condition, key := Who{Name: name}.condition()
	namesakes, err := db.All(tx, (*Member).fields, selectMember+condition, a.ID, key)
	if err != nil || len(namesakes) == 0 {
		return Member{}, false, err
	}
	players := slices.DeleteFunc(slices.Clone(namesakes), func(m Member) bool { return m.Nickname == "" || m.Status == Waiting })
	guest := slices.IndexFunc(namesakes, func(m Member) bool { return m.Nickname == "" && m.ExternalID == "" })
	onlyByID := len(players) == 0 && guest < 0 && len(namesakes) > 1 && namesakes[0].ExternalID != ""
	if len(players) > 1 || onlyByID {
		return Member{}, false, apperr.Invalid("name_ambiguous").With("Name", namesakes[0].Name)
	}
	m, err := afterMerges(tx, a.ID, append(players, namesakes[max(0, guest)])[0])
	return m, true, err
}

// FindOrAdd finds someone to put in a result. Where a moderator or an app names them,
// a player becomes a member, and an unknown name a guest.
func (a Access) FindOrAdd(tx *db.Tx, who Who) (Member, error) {
	before, err := a.find(tx, who)
	if errors.Is(err, ErrNotAMember) && a.Role.AtLeast(Moderator) {
		before, err = a.unstoredMember(tx, who)
	}
	if err != nil {
		return before, err
	}
	m, err := a.admit(before, who)
	if err != nil || m == before {
		return m, err
	}
	return store(tx, a.ID, m)
}

// PlanFindOrAdd is FindOrAdd for an admin, and stores nothing. Someone who is not a member yet has no ID.
// Returns says that one who is would become active.
func (a Access) PlanFindOrAdd(tx *db.Tx, who Who) (m Member, returns bool, err error) {
	before, err := a.Find(tx, who)
	switch {
	case errors.Is(err, ErrNotAMember) && who.DiscordID != "":
		p, _, err := player.ByDiscordID(tx, who.DiscordID)
		return Member{Person: Person{Name: cmp.Or(p.Nickname, who.Username, who.DiscordID), Regular: p.Regular}}, false, err
	case errors.Is(err, ErrNotAMember):
		name, err := checkGuestName(who.Name)
		return Member{Person: Person{Name: name}, Guest: true}, false, err
	case err != nil:
		return m, false, err
	}
	m, err = a.admit(before, who)
	return m, m.Status != before.Status, err
}

// admit gives a member as they are once the actor has put them in a result.
func (a Access) admit(m Member, who Who) (Member, error) {
	admits := a.Role.AtLeast(Moderator)
	switch {
	case m.Status == Banned:
		return m, apperr.Conflict("member_banned").With("Name", m.Name)
	case admits && m.Status == Erased:
	case !admits && m.Status != Active:
		return m, ErrNotAMember.With("Name", m.Name)
	case m.Status != Left || who.Nickname != "" || who.DiscordID != "" || who.ExternalID != "":
		m.Status = Active // but a leaver's old results may be entered under their name
	}
	if admits && who.DiscordID+who.ExternalID != "" {
		displayed, err := text.OptionalLine("display_name", who.DisplayName, MaxMemberName)
		if err != nil {
			return m, err
		}
		m.Name = cmp.Or(displayed, m.Name)
	}
	return m, nil
}

// unstoredMember makes a member who is not stored yet, and so has no status.
func (a Access) unstoredMember(tx *db.Tx, who Who) (Member, error) {
	var p player.Player
	var err error
	switch {
	case who.Nickname != "":
		p, err = player.ByNickname(tx, who.Nickname)
	case who.DiscordID != "":
		p, err = player.OfDiscord(tx, who.DiscordID, who.Username)
	case who.ExternalID != "":
		return a.newExternalGuest(tx, who.ExternalID)
	default:
		name, err := checkGuestName(who.Name)
		if err != nil {
			return Member{}, err
		}
		p, err = player.CreateGuest(tx)
		return Member{Person: Person{ID: p.ID, Name: name}, Guest: true, Role: Ordinary}, err
	}
	return memberOf(p, Ordinary, ""), err
}
