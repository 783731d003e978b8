package tournament

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/bracket"
)

// An Entry names one player of an entrant. Entries with the same team are one entrant.
type Entry struct {
	community.Who
	Team string
	// Group is such as "A", or empty to be placed by seed.
	Group string
}

// takesEntries refuses an entry that comes too late.
func (t *loaded) takesEntries() error {
	late := t.Status == Running && len(t.entrants) < t.Places() && t.rules().State().Stages[0].TakesLateEntry()
	return t.require(t.Status.Upcoming() || late)
}

// AddEntrants adds to the end of the list. An unknown name makes a guest, and an existing team's name adds to its roster.
func (s *Service) AddEntrants(ctx context.Context, by actor.Actor, ref Ref, entries []Entry) (View, error) {
	return s.change(ctx, by, ref, community.Moderate, func(t *loaded) error {
		before := len(t.entrants)
		lateRefusal := t.takesEntries()
		if err := cmp.Or(t.require(t.Status.Upcoming() || t.Status == Running),
			apperr.CheckRange("entrants", len(entries), 1, MaxPlayers)); err != nil {
			return err
		}
		if err := t.addEntries(entries); err != nil {
			return err
		}
		if len(t.entrants) > before && lateRefusal != nil {
			return lateRefusal
		}
		if err := t.log("tournament_entrants"); err != nil {
			return err
		}
		return t.followIfStarted()
	})
}

func (t *loaded) addEntries(entries []Entry) error {
	if len(entries)+len(playersOf(t.entrants...)) > MaxPlayers {
		return apperr.Invalid("too_many_entrants").Int("Limit", t.listLimit()).Int("Players", MaxPlayers).At("entrants")
	}
	entered, teams, touched := map[id.Player]bool{}, map[string]int{}, map[int]bool{}
	for i, e := range t.entrants {
		teams[text.Key(e.Team)] = i
	}
	for _, p := range playersOf(t.entrants...) {
		entered[p] = true
	}
	before := len(t.entrants)
	for i, entry := range entries {
		index, err := t.addEntry(entry, entered, teams)
		if refusal, ok := apperr.From(err); ok {
			return refusal.At(fmt.Sprintf("entrants[%d].%s", i, cmp.Or(refusal.Field, entry.Field())))
		} else if err != nil {
			return err
		}
		touched[index] = true
	}
	if len(t.entrants) > t.listLimit() {
		return apperr.Invalid("too_many_entrants").Int("Limit", t.listLimit()).Int("Players", MaxPlayers).At("entrants")
	}
	ids, err := db.NewIDs[id.Entrant](t.tx, "entrants", len(t.entrants)-before)
	if err != nil {
		return err
	}
	var changed []Entrant
	for _, i := range slices.Sorted(maps.Keys(touched)) {
		if i >= before {
			t.entrants[i].ID = ids[i-before]
		}
		changed = append(changed, t.entrants[i])
	}
	if err := t.saveEntrants(changed...); err != nil {
		return err
	}
	return t.saveRosters(changed...)
}

// listLimit leaves no room for a waiting list unless a capacity asks for one, so that nobody is left out unawares.
func (t *loaded) listLimit() int {
	if t.Capacity == 0 || t.Started() {
		return t.Places()
	}
	return MaxListed
}

// addEntry gives the index of the entrant that it has made, or added to.
func (t *loaded) addEntry(entry Entry, entered map[id.Player]bool, teams map[string]int) (int, error) {
	team, err := text.OptionalLine("team", entry.Team, result.MaxTeam)
	group, unknownGroup := bracket.ParseGroup(entry.Group)
	switch err := cmp.Or(err, unknownGroup); {
	case err != nil:
		return 0, err
	case team == "" && t.InTeams():
		return 0, apperr.Invalid("team_missing").Int("Size", t.TeamSize).At("team")
	case group > max(t.Stages[0].Groups, 1):
		return 0, apperr.Invalid("group_unknown").With("Group", bracket.GroupName(group)).At("group")
	}
	m, err := t.Board.Access.FindOrAdd(t.tx, entry.Who)
	if err != nil {
		return 0, err
	}
	if entered[m.ID] {
		return 0, apperr.Invalid("entered_twice").With("Name", m.Name)
	}
	i, exists := teams[text.Key(team)]
	if !exists || team == "" {
		i = len(t.entrants)
		e := Entrant{Team: team, Entry: bracket.Entry{Group: group, Late: t.Started()}, position: 1}
		if e.CheckedIn = m.Guest || t.Status == CheckIn; i > 0 { // a guest has no way to check in
			e.position += t.entrants[i-1].position
		}
		t.entrants = append(t.entrants, e)
	}
	e := &t.entrants[i]
	if entered[m.ID], teams[text.Key(team)], e.Players = true, i, append(e.Players, m.Person); len(e.Players) > MaxRoster {
		return 0, apperr.Invalid("roster_full").With("Team", e.Team).Int("Limit", MaxRoster).At("team")
	}
	return i, nil
}

// playing is an operation of a player's own.
func (s *Service) playing(ctx context.Context, by actor.Actor, ref Ref, work func(t *loaded, own *Entrant) error) (View, error) {
	return s.change(ctx, by, ref, community.Play, func(t *loaded) error {
		if err := by.RequirePlayerIn(t.Board.Community, actor.Results); err != nil {
			return err
		}
		return work(t, t.entrantOf(by.Player))
	})
}

// SignUp enters the actor, alone or in the team of a name, which it makes if need be. Signing up again changes nothing.
func (s *Service) SignUp(ctx context.Context, by actor.Actor, ref Ref, team string) (View, error) {
	return s.playing(ctx, by, ref, func(t *loaded, own *Entrant) error {
		if own != nil {
			return nil
		}
		if err := cmp.Or(t.require(t.Status != Draft), t.takesEntries()); err != nil {
			return err
		}
		if !t.InTeams() {
			team = ""
		}
		err := t.addEntries([]Entry{{Who: community.Who{ID: by.Player}, Team: team}})
		if err != nil {
			return apperr.At("team", err)
		}
		return t.followIfStarted()
	})
}

var errNotEntered = apperr.Conflict("not_entered")

// CheckIn says that the actor's entrant is here.
func (s *Service) CheckIn(ctx context.Context, by actor.Actor, ref Ref) (View, error) {
	return s.playing(ctx, by, ref, func(t *loaded, own *Entrant) error {
		if err := t.require(t.Status == CheckIn); err != nil {
			return err
		}
		if own == nil {
			return errNotEntered
		}
		own.CheckedIn = true
		return t.saveEntrants(*own)
	})
}

// Leave takes the actor off their roster. If they were its only player, the entrant leaves the list, or withdraws.
func (s *Service) Leave(ctx context.Context, by actor.Actor, ref Ref) (View, error) {
	return s.playing(ctx, by, ref, func(t *loaded, own *Entrant) error {
		if err := t.require(t.Status.Upcoming() || t.Status == Running); err != nil || own == nil {
			return err
		}
		return t.removePlayer(own, by.Player)
	})
}

func (t *loaded) removePlayer(e *Entrant, player id.Player) error {
	if len(e.Players) == 1 {
		return t.remove(e)
	}
	e.Players = slices.DeleteFunc(e.Players, func(p community.Person) bool { return p.ID == player })
	return t.saveRosters(*e)
}

// remove takes an entrant off the list. After the start it withdraws, and forfeits what is left.
func (t *loaded) remove(e *Entrant) error {
	if t.Started() {
		e.WithdrewIn = t.rules().State().Current().Number
		if err := t.saveEntrants(*e); err != nil {
			return err
		}
		return t.follow(bracket.Slot{}, fixture.Keep)
	}
	if places := t.Places(); len(t.entrants) > places && e.position < t.entrants[places].position {
		if err := t.tell(t.notice(notification.EntryPromoted), t.entrants[places]); err != nil {
			return err
		}
	}
	return t.deleteEntrants(*e)
}
