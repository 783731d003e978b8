package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
)

func (s *server) tagRoutes(a area) {
	read(a, route{
		"GET " + communityPath + "/tags", "listTagValues", "List the values that a tag has had, for members", actor.Read, http.StatusOK,
	}, s.listTagValues)
	write(a, route{
		"POST " + communityPath + "/tags/rename", "renameTag",
		"Rename a tag's value on all results, or merge it into another", actor.Results, http.StatusOK,
	}, s.renameTag)
	read(a, route{
		"GET " + boardPath + "/tags", "getTagStatistics", "Count how often each value of a tag is played and wins", actor.Read, http.StatusOK,
	}, s.getTagStatistics)
	read(a, route{"GET " + boardPath + "/splits", "listSplits", "List the splits of a board", actor.Read, http.StatusOK}, s.listSplits)
}

type tagQuery struct {
	InCommunity
	Name   string `query:"name" doc:"The tag's name; game by default."`
	Search string `query:"search" doc:"Lists only values that contain this text, ignoring case."`
}

type tagValues struct {
	Values []string `json:"values" doc:"The first 1,000, in alphabetical order."`
}

func (s *server) listTagValues(ctx context.Context, by actor.Actor, in tagQuery) (tagValues, error) {
	found, err := s.app.Boards.TagValues(ctx, by, in.Community, cmp.Or(in.Name, "game"), in.Search)
	return tagValues{each(found, func(t tag.Tag) string { return t.Value })}, err
}

type tagRenaming struct {
	Name  string `json:"name" doc:"The tag's name."`
	Value string `json:"value" doc:"The value to rename."`
	To    string `json:"to" doc:"What it becomes. If the tag has that value already, the two are merged."`
}

type renamedTag struct {
	Name   string `json:"name" doc:"The tag's name."`
	Value  string `json:"value" doc:"The value as it is now."`
	Merged bool   `json:"merged" doc:"Whether two values became one."`
}

func (s *server) renameTag(ctx context.Context, by actor.Actor, in InCommunity, body tagRenaming) (renamedTag, error) {
	r, err := s.app.Boards.RenameTag(ctx, by, in.Community, body.Name, body.Value, body.To)
	return renamedTag{r.To.Name, r.To.Value, r.Merges()}, err
}

type tagStatisticsQuery struct {
	OnBoard
	Player string `query:"player" doc:"Counts only the results of a member, by name, id:N, discord:N or external:ID."`
}

type tagStatistics struct {
	Tags []tagRecord `json:"tags" doc:"The 1,000 most played values of all seasons, by the tag's name and then the most played first."`
}

type tagRecord struct {
	Name   string `json:"name" doc:"The tag's name."`
	Value  string `json:"value" doc:"One of its values."`
	Seat   bool   `json:"seat" doc:"Whether it is a tag of seats, and not of whole results."`
	Played int    `json:"played" doc:"The results or seats that have it."`
	Won    *int   `json:"won,omitempty" doc:"On boards with winners, for a tag of seats or for one player."`
}

func (s *server) getTagStatistics(ctx context.Context, by actor.Actor, in tagStatisticsQuery) (tagStatistics, error) {
	found, err := s.app.Boards.TagStatistics(ctx, by, in.ref(), community.ParseWho(in.Player))
	return tagStatistics{each(found.Records, func(r board.TagRecord) tagRecord {
		record := tagRecord{Name: r.Name, Value: r.Value, Seat: r.OfSeat, Played: r.Played}
		if found.HasWins(r) {
			record.Won = &r.Won
		}
		return record
	})}, err
}
