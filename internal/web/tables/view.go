package tables

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// watchedField carries the last round whose battle the page has shown. Any later
// one comes before the shop, however the page learns of it.
const watchedField = "watched"

// A tableView is a table as its page shows it.
type tableView struct {
	casual.View
	Form    request.Form
	Watched int
	// Receipt is zero until the end.
	Receipt result.Receipt
	end     runEnd
}

func (s tableView) isDaily() bool { return s.Mode == casualgame.Daily }

func (s tableView) runIsOver() bool { return s.isDaily() && (s.Phase == casual.Over || s.Expired) }

// fought is the round of the viewer's last battle.
func (s tableView) fought() int {
	if s.Hand == nil || s.Hand.Bout == nil {
		return 0
	}
	return s.Hand.Bout.Round
}

func (s tableView) battling() bool { return s.fought() > s.Watched && !s.Expired }

// rated is the viewer's part of the table's result, while that stands.
func (s tableView) rated() *result.SeatBreakdown {
	if s.Hand == nil || s.Receipt.Status != result.Approved {
		return nil
	}
	for _, seat := range s.Receipt.Settlement().Seats {
		if seat.Player == s.Own().Person.ID && seat.Before != nil {
			return &seat
		}
	}
	return nil
}

func (s tableView) path(action string) string { return urls.Table(s.Code) + "/" + action }

// after is the page for someone who has watched a round's battle.
func (s tableView) after(round int) string {
	return urls.With(urls.Table(s.Code), url.Values{watchedField: {strconv.Itoa(round)}})
}

// events is empty while nothing that others do should change the page.
func (s tableView) events() string {
	people := 0
	for _, seat := range s.Seats {
		if seat.Person.ID != 0 {
			people++
		}
	}
	if alone := s.Phase == casual.Playing && s.Hand != nil && people == 1; alone || s.battling() || s.Phase == casual.Over {
		return ""
	}
	return s.path("events?after=" + strconv.FormatInt(s.Version, 10))
}

func (s tableView) isOwn(seat casual.Seat) bool { return s.Hand != nil && s.Hand.Seat == seat.Number }

// byPlace lists the seats, the best placed first.
func (s tableView) byPlace() []casual.Seat {
	return slices.SortedStableFunc(slices.Values(s.Seats), func(a, b casual.Seat) int { return a.Place - b.Place })
}

// pair is the letter of a seat's side in teams, and otherwise empty.
func (s tableView) pair(seat casual.Seat) string {
	if s.Mode != casualgame.Teams {
		return ""
	}
	return casual.PairName(s.Mode.SideOf(seat.Number - 1))
}

// stillShopping names those who are still shopping.
func (s tableView) stillShopping() string {
	var names []string
	for _, seat := range s.Seats {
		if seat.Deciding {
			names = append(names, seat.Nickname())
		}
	}
	return strings.Join(names, ", ")
}

func (s tableView) summary() i18n.Message {
	return i18n.M("web.table.summary").Nest("Mode", s.Mode.Name()).
		Int("Seats", len(s.Seats)).Int("Rounds", s.Mode.Rounds()).Int("Lives", s.Mode.Lives())
}

func person(seat casual.Seat) community.Person {
	return community.Person{Name: seat.Nickname(), Nickname: seat.Nickname(), Regular: seat.Bot()}
}

// hint is the one thing that a newcomer most needs to hear now.
func (s tableView) hint() i18n.Message {
	h := s.Hand
	merges := slices.ContainsFunc(h.Shop[:casualgame.ShopBews], func(o casualgame.Offer) bool {
		return !o.Sold() && h.Team.Twin(o.Bew) > 0
	})
	merged := slices.ContainsFunc(h.Team, func(u casualgame.Unit) bool { return u.Level > 1 })
	switch {
	case len(h.Team) == 0:
		return i18n.M("web.table.hint.buy").Int("Price", casualgame.BuyPrice)
	case h.Gold < casualgame.BuyPrice && s.Round == 1:
		return i18n.M("web.table.hint.battle")
	case h.Gold < casualgame.BuyPrice && s.Round == 2:
		return i18n.M("web.table.hint.order")
	case h.Gold < casualgame.BuyPrice:
		return i18n.M("web.table.hint.freeze")
	case len(h.Team) < casualgame.TeamSize:
		return i18n.M("web.table.hint.fill").Int("Size", casualgame.TeamSize)
	case merges && !merged:
		return i18n.M("web.table.hint.merge")
	case s.Round%2 == 0:
		return i18n.M("web.table.hint.sell")
	default:
		return monopolyRule()
	}
}

func monopolyRule() i18n.Message {
	return i18n.M("web.table.hint.monopoly").Int("Size", casualgame.MonopolySize).Int("Percent", casualgame.MonopolyPercent)
}

// shortName is for where a bot is labelled anyway.
func shortName(seat casual.Seat) string { return person(seat).BesideLabel().Name }

// byRace calls each bew of a battle by its race, as its card at the table does.
func byRace(ctx context.Context, b battle.Battle) battle.Battle {
	for side, team := range b.Teams {
		b.Teams[side].Bews = slices.Clone(team.Bews)
		for i, f := range team.Bews {
			b.Teams[side].Bews[i].Name = ui.Say(ctx, f.ID.Race.Name())
		}
	}
	return b
}
