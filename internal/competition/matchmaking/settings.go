package matchmaking

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/discordserver"
	"github.com/placar/placar/internal/rules/pickup"
)

// The limits of queues. Those of texts are in characters.
const (
	MaxQueues  = 100 // of one community
	MaxName    = 100
	MaxMaps    = 25
	MaxMapName = 80
)

// Teams is how a queue's sides are made.
type Teams string

// The ways to make sides.
const (
	Balanced Teams = "balanced"
	Captains Teams = "captains"
	Random   Teams = "random"
)

// CaptainChoice is how captains are found.
type CaptainChoice string

// The ways to find captains.
const (
	HighestRated  CaptainChoice = "highest"
	CaptainsByLot CaptainChoice = "lot"
	Volunteers    CaptainChoice = "volunteers"
)

// MapChoice is how a map is chosen.
type MapChoice string

// The ways to choose a map.
const (
	MapByLot  MapChoice = "lot"
	MapByVote MapChoice = "vote"
	MapByBans MapChoice = "bans"
)

// AllTeams lists the ways, the default first.
func AllTeams() []Teams { return []Teams{Balanced, Captains, Random} }

// CaptainChoices lists the ways, the default first.
func CaptainChoices() []CaptainChoice {
	return []CaptainChoice{HighestRated, CaptainsByLot, Volunteers}
}

// MapChoices lists the ways, the default first.
func MapChoices() []MapChoice { return []MapChoice{MapByLot, MapByVote, MapByBans} }

// Name gives the name of the way.
func (t Teams) Name() i18n.Message { return i18n.M("queue.teams." + string(t)) }

// Name gives the name of the way.
func (c CaptainChoice) Name() i18n.Message { return i18n.M("queue.captains." + string(c)) }

// Name gives the name of the way.
func (c MapChoice) Name() i18n.Message { return i18n.M("queue.map_choice." + string(c)) }

// Settings are a queue's. They are stored as JSON, and each match keeps those that it was made with.
type Settings struct {
	Sides      int           `json:"sides,omitempty" doc:"From 2, the default, to 8."`
	SideSize   int           `json:"side_size,omitempty" doc:"From 1, the default, to 16."`
	Teams      Teams         `json:"teams,omitempty" enum:"balanced,captains,random" doc:"How sides are made; balanced by default."`
	Captains   CaptainChoice `json:"captains,omitempty" enum:"highest,lot,volunteers" doc:"Who picks; the highest rated by default."`
	PickOrder  string        `json:"pick_order,omitempty" doc:"A letter for each pick, repeated as needed; ABBA by default."`
	ReadyCheck *bool         `json:"ready_check,omitempty" doc:"Whether everyone must say that they are ready; true by default."`
	Closest    bool          `json:"closest,omitempty" doc:"Matches those close in rating, in a range that widens, and not the earliest."`
	Maps       []string      `json:"maps,omitempty" doc:"Up to 25. The one played becomes the result's map tag."`
	MapChoice  MapChoice     `json:"map_choice,omitempty" enum:"lot,vote,bans" doc:"How it is chosen; by lot by default."`
	Role       string        `json:"role,omitempty" doc:"The id of a Discord role that a player must have."`
	Tiers      []string      `json:"tiers,omitempty" doc:"Labels of the board's tiers, in one of which a player must be."`
	MinRating  *float64      `json:"min_rating,omitempty" doc:"The lowest rating that may join."`
	MaxRating  *float64      `json:"max_rating,omitempty" doc:"The highest rating that may join."`
	Thread     *bool         `json:"thread,omitempty" doc:"Whether each match gets a thread in Discord; true by default."`
	Voice      bool          `json:"voice,omitempty" doc:"Whether each side gets a voice channel. The bot then needs Manage Channels."`
}

// Shape gives the sides and their size.
func (s Settings) Shape() pickup.Shape { return pickup.Shape{Sides: s.Sides, SideSize: s.SideSize} }

// ChecksReady reports whether there is a ready check.
func (s Settings) ChecksReady() bool { return s.ReadyCheck == nil || *s.ReadyCheck }

// HasThread reports whether a match gets a thread.
func (s Settings) HasThread() bool { return s.Thread == nil || *s.Thread }

// Size writes the shape as "5 × 5".
func (s Settings) Size() string {
	return strings.Join(slices.Repeat([]string{strconv.Itoa(s.SideSize)}, s.Sides), " × ")
}

// twoSides is for a game with no step before it is played.
func twoSides(size int) Settings {
	return Settings{Sides: 2, SideSize: size, Teams: Balanced, ReadyCheck: new(false), Thread: new(false)}
}

// A Plan is a queue as it is typed.
type Plan struct {
	Name string `json:"name,omitempty" doc:"Its name."`
	Settings
}

// Terms digests a plan, for a form that shows it.
func (p Plan) Terms() terms.Digest { return terms.Of(p) }

func (p Plan) check(b board.View) (_ Plan, err error) {
	p.Sides, p.SideSize, p.Teams = cmp.Or(p.Sides, 2), cmp.Or(p.SideSize, 1), cmp.Or(p.Teams, Balanced)
	p.Captains, p.MapChoice = cmp.Or(p.Captains, HighestRated), cmp.Or(p.MapChoice, MapByLot)
	p.ReadyCheck, p.Thread = new(p.ChecksReady()), new(p.HasThread())
	if p.Name, err = text.Line("name", p.Name, MaxName); err != nil {
		return p, err
	}
	if err := cmp.Or(
		apperr.CheckRange("sides", p.Sides, 2, pickup.MaxSides),
		apperr.CheckRange("side_size", p.SideSize, 1, pickup.MaxSideSize),
		apperr.CheckChoice("teams", p.Teams, AllTeams()...), apperr.CheckChoice("captains", p.Captains, CaptainChoices()...),
		apperr.CheckChoice("map_choice", p.MapChoice, MapChoices()...), apperr.CheckRange("maps", len(p.Maps), 0, MaxMaps)); err != nil {
		return p, err
	}
	if p.Sides > 2 && !b.Type.Placed() {
		return p, apperr.Invalid("queue_two_sides_only").With("Board", b.Name).At("sides")
	}
	if p.PickOrder, err = p.Shape().CheckOrder(p.PickOrder); err != nil {
		return p, err
	}
	if p.Maps, err = checkMaps(p.Maps, b); err != nil {
		return p, err
	}
	return p, p.checkWhoMayJoin(b)
}

// ParseMaps reads names that are on lines of their own, or have commas between them.
func ParseMaps(typed string) (names []string) {
	for name := range strings.FieldsFuncSeq(typed, func(r rune) bool { return strings.ContainsRune(",;\r\n", r) }) {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// Permissions are those that the bot needs for it, beyond its usual ones.
func (s Settings) Permissions() (p discordserver.Permissions) {
	if s.HasThread() {
		p |= discordserver.StartThreads
	}
	if s.Voice {
		p |= discordserver.ManageChannels
	}
	return p
}

// mapTag is the name of the tag that a match's map becomes.
const mapTag = "map"

func checkMaps(typed []string, b board.View) (maps []string, err error) {
	asked := slices.DeleteFunc(slices.Clone(b.AskedTags().OfResult()), func(f tag.Field) bool { return f.Name != mapTag })
	for _, name := range typed {
		if name, err = text.Line("maps", name, MaxMapName); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(maps, func(other string) bool { return text.Key(other) == text.Key(name) }) {
			return nil, apperr.Invalid("map_twice").With("Name", name).At("maps")
		}
		if err := asked.Accept("maps", tag.Set{{Name: mapTag, Value: name}}); err != nil {
			return nil, apperr.At("maps", err)
		}
		maps = append(maps, name)
	}
	return maps, nil
}

func (s Settings) checkWhoMayJoin(b board.View) error {
	for _, label := range s.Tiers {
		if !slices.ContainsFunc(b.Settings.Tiers, func(t board.Tier) bool { return text.Key(t.Label) == text.Key(label) }) {
			return apperr.Invalid("queue_tier_unknown").With("Name", text.Quote(label)).With("Board", b.Name).At("tiers")
		}
	}
	switch {
	case (s.MinRating != nil || s.MaxRating != nil || s.Closest) && !b.Type.Rated():
		return apperr.Invalid("queue_needs_ratings").With("Board", b.Name).At("board")
	case s.MinRating != nil && s.MaxRating != nil && *s.MinRating > *s.MaxRating:
		return apperr.Invalid("rating_range_empty").At("max_rating")
	case s.Role != "" && b.Access.DiscordServer == "":
		return guild.ErrNoServer.At("role")
	case s.Role != "" && !text.IsDiscordID(s.Role):
		return discordserver.ErrRoleGone.At("role")
	default:
		return apperr.CheckRange("tiers", len(s.Tiers), 0, len(b.Settings.Tiers))
	}
}
