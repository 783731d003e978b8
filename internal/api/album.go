package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/offer"
	"github.com/placar/placar/internal/pets/story"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/minigame"
	"github.com/placar/placar/internal/rules/money"
)

func (s *server) albumRoutes(a area) {
	const teams, preferences = playerPath + "/teams", playerPath + "/preferences"
	read(a, route{"GET /bews/{bew}/story", "getBewStory", "Read a living bew's story", actor.Read, http.StatusOK}, s.getBewStory)
	playBew(a, route{
		"PUT " + ownBewPath + "/title", "wearTitle", "Choose the title that a bew wears", actor.Rewbs, http.StatusOK,
	}, s.wearTitle)
	readAsPlayer(a, route{"GET " + playerPath + "/album", "getAlbum", "Read a player's album", actor.Rewbs, http.StatusOK}, s.getAlbum)
	play(a, route{
		"POST " + playerPath + "/album/prizes", "takeAlbumPrizes", "Take the prizes of finished pages", actor.Rewbs, http.StatusCreated,
	}, s.takeAlbumPrizes)
	readAsPlayer(a, route{"GET " + teams, "listSavedTeams", "List a player's saved teams", actor.Rewbs, http.StatusOK}, s.listSavedTeams)
	play(a, route{"POST " + teams, "saveTeam", "Replace a player's team, and save it under a name", actor.Rewbs, http.StatusOK}, s.saveTeam)
	play(a, route{
		"DELETE " + teams + "/{name}", "deleteSavedTeam", "Delete a saved team", actor.Rewbs, http.StatusNoContent,
	}, s.deleteSavedTeam)
	read(a, route{
		"GET /minigames/{game}/standings", "getMinigameStandings", "Read the top of a minigame's weekly board", actor.Read, http.StatusOK,
	}, s.getMinigameStandings)
	readAsPlayer(a, route{
		"GET " + preferences, "getPreferences", "Read a player's choices in Rewbs", actor.Rewbs, http.StatusOK,
	}, s.getPreferences)
	play(a, route{
		"PATCH " + preferences, "changePreferences", "Change a player's choices in Rewbs", actor.Rewbs, http.StatusOK,
	}, s.changePreferences)
}

type bewStory struct {
	Battles   int            `json:"battles" doc:"How many it has fought, outside practice."`
	Wins      int            `json:"wins" doc:"How many of those its team won."`
	Knockouts int            `json:"knockouts" doc:"How many foes it has knocked out."`
	Titles    []bew.Title    `json:"titles" doc:"The codes of those that it has earned."`
	Title     string         `json:"title,omitempty" doc:"The name of the one that it wears."`
	Bond      bew.Bond       `json:"bond" doc:"From 0 to 4, by its days of care."`
	CareDays  int            `json:"care_days" doc:"On how many its present owner has fed it or played with it."`
	Greeting  string         `json:"greeting" doc:"How it meets its owner."`
	Owners    []string       `json:"owners" doc:"Their nicknames, the present one last."`
	Parents   []bew.ID       `json:"parents" doc:"None for a bew that was summoned."`
	Latest    []battleAnswer `json:"latest_battles" doc:"Up to five."`
}

func storyOf(ctx context.Context, s story.Story) bewStory {
	answer := bewStory{
		s.Deeds.Battles, s.Deeds.Wins, s.Deeds.Knockouts, list(s.Deeds.Titles()), "", s.Bew.Bond(), s.Bew.CareDays,
		say(ctx, s.Bew.Bond().Greeting(s.Bew.Name)), each(s.Owners, func(o story.Owner) string { return o.Nickname }),
		list(s.Bew.Parents), battlesOf(ctx, s.Battles),
	}
	if s.Title() != "" {
		answer.Title = say(ctx, s.Title().Name())
	}
	return answer
}

func (s *server) getBewStory(ctx context.Context, _ actor.Actor, in ofBew) (bewStory, error) {
	which, err := bew.Parse(in.Bew)
	if err != nil {
		return bewStory{}, apperr.At("bew", err)
	}
	told, err := s.app.Stories.Get(ctx, which)
	return storyOf(ctx, told), err
}

type wantedTitle struct {
	Title bew.Title `json:"title" doc:"The code of one that it has earned."`
}

func (s *server) wearTitle(ctx context.Context, by actor.Actor, which bew.ID, body wantedTitle) (bewStory, error) {
	told, err := s.app.Stories.WearTitle(ctx, by, which, body.Title)
	return storyOf(ctx, told), err
}

type albumAnswer struct {
	Pages []albumPage `json:"pages" doc:"Of the first four bews, and of colours, races, types and skills."`
	Gone  []formerBew `json:"gone" doc:"Up to 60 bews that have left the player."`
}

type albumPage struct {
	Code    string       `json:"code" doc:"Such as races_1."`
	Name    string       `json:"name" doc:"What players call it."`
	Prize   money.Amount `json:"prize" doc:"The rewbs for finishing it."`
	Paid    bool         `json:"paid" doc:"Whether the player has taken those."`
	Entries []albumEntry `json:"entries" doc:"It is finished when each has a bew."`
}

type albumEntry struct {
	Code string  `json:"code" doc:"As in a bew's id."`
	Name string  `json:"name" doc:"What players call it."`
	Bew  *bew.ID `json:"bew,omitempty" doc:"The player's first that had it."`
}

type formerBew struct {
	ID        bew.ID          `json:"id" doc:"The bew."`
	Name      string          `json:"name" doc:"What it was called."`
	Departure offer.Departure `json:"departure" doc:"fled, bred, released or traded."`
}

func (s *server) getAlbum(ctx context.Context, by actor.Actor, _ Playing) (albumAnswer, error) {
	album, err := s.app.Collections.Album(ctx, by)
	entry := func(e bew.AlbumEntry) albumEntry { return albumEntry{e.Code, say(ctx, e.Name), orNull(e.Bew)} }
	return albumAnswer{
		each(album.Pages, func(p collection.AlbumPage) albumPage {
			return albumPage{p.Code, say(ctx, p.Name), p.Prize, p.Paid, each(p.Entries, entry)}
		}),
		each(album.Gone, func(b collection.FormerBew) formerBew { return formerBew(b) }),
	}, err
}

type albumPrizes struct {
	Amount money.Amount `json:"amount" doc:"The rewbs that were paid."`
}

func (s *server) takeAlbumPrizes(ctx context.Context, by actor.Actor, _ Playing, _ nothing) (albumPrizes, error) {
	paid, err := s.app.Collections.TakeAlbumPrizes(ctx, by)
	return albumPrizes{paid}, err
}

type savedTeam struct {
	Name string `json:"name" doc:"Up to 20 characters."`
	Team lineup `json:"team" doc:"It is read without the bews and cards that have since left the player."`
}

type savedTeamList struct {
	Teams []savedTeam `json:"teams" doc:"Up to five, by name."`
}

func savedTeamsOrError(saved []collection.SavedTeam, err error) (savedTeamList, error) {
	return savedTeamList{each(saved, func(t collection.SavedTeam) savedTeam { return savedTeam{t.Name, lineupOf(t.Team)} })}, err
}

func (s *server) listSavedTeams(ctx context.Context, by actor.Actor, _ Playing) (savedTeamList, error) {
	return savedTeamsOrError(s.app.Collections.SavedTeams(ctx, by))
}

func (s *server) saveTeam(ctx context.Context, by actor.Actor, _ Playing, body savedTeam) (savedTeamList, error) {
	return savedTeamsOrError(s.app.Collections.SaveTeam(ctx, by, body.Name, *body.Team.team()))
}

type ofSavedTeam struct {
	Playing
	Name string `path:"name" doc:"The team's name."`
}

func (s *server) deleteSavedTeam(ctx context.Context, by actor.Actor, in ofSavedTeam, _ nothing) (nothing, error) {
	return nothing{}, s.app.Collections.DeleteSavedTeam(ctx, by, in.Name)
}

type ofMinigame struct {
	Game minigame.Game `path:"game" doc:"snack, boop or dance."`
}

type minigameStanding struct {
	Position int    `json:"position" doc:"Shared by equal scores."`
	Nickname string `json:"nickname" doc:"The player."`
	Percent  int    `json:"percent" doc:"Their best of the week, as a percentage of a perfect score."`
}

type minigameStandings struct {
	Standings []minigameStanding `json:"standings" doc:"The first ten, and then the caller's own."`
}

func (s *server) getMinigameStandings(ctx context.Context, by actor.Actor, in ofMinigame) (minigameStandings, error) {
	rows, err := s.app.Collections.MinigameBoard(ctx, by, in.Game)
	return minigameStandings{each(rows, func(r collection.MinigameRow) minigameStanding { return minigameStanding(r) })}, err
}

type rewbsPreferences struct {
	SkipsStart *bool `json:"skips_start,omitempty" doc:"Whether the site hides its guided start."`
	KeepsTeams *bool `json:"keeps_teams,omitempty" doc:"Whether regulars are kept from fielding the player's Casual teams."`
}

func (s *server) getPreferences(ctx context.Context, by actor.Actor, _ Playing) (rewbsPreferences, error) {
	p, err := s.app.Collections.Preferences(ctx, by)
	return rewbsPreferences{&p.SkipsStart, &p.KeepsTeams}, err
}

func (s *server) changePreferences(ctx context.Context, by actor.Actor, _ Playing, body rewbsPreferences) (rewbsPreferences, error) {
	p, err := s.app.Collections.ChangePreferences(ctx, by, func(p *collection.Preferences) {
		p.SkipsStart, p.KeepsTeams = *cmp.Or(body.SkipsStart, &p.SkipsStart), *cmp.Or(body.KeepsTeams, &p.KeepsTeams)
	})
	return rewbsPreferences{&p.SkipsStart, &p.KeepsTeams}, err
}
