package guildsync

import (
	"cmp"
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/discordserver"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/site/settings"
)

// A Start is how an admin wants to begin in a server.
type Start struct {
	Server  string
	Channel string
	// Attach is the slug of a club that the visitor owns, or empty to make a new community.
	Attach   string
	Language i18n.Language
	// The first board has these, if the community has none.
	BoardName string
	BoardType standing.Type
	// OwnsBot marks a visitor who owns the bot.
	OwnsBot bool
}

// Started is what came of a start.
type Started struct {
	// Requested means that the operator has been asked, and nothing else done.
	Requested bool
	Board     board.View
}

// GetStarted gives a server its community and a first posted board. Repeating it
// adds whatever is missing.
func (s *Service) GetStarted(ctx context.Context, v Visitor, start Start) (Started, error) {
	if !v.Permissions.Allow(discordserver.ManageServer) {
		return Started{}, apperr.Forbidden("manage_server_required")
	}
	in, err := s.servers.Server(ctx, start.Server)
	if err := cmp.Or(err, in.Postable(start.Channel)); err != nil {
		return Started{}, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (Started, error) {
		g, err := register(tx, in.ID, []Visitor{v})
		by, made := g.Access.Actor, true
		switch {
		case err != nil:
		case g.Access.ID != 0 && start.Attach != "" && start.Attach != g.Access.Slug:
			err = apperr.Conflict("server_has_community").With("Name", g.Access.Name)
		case g.Access.ID != 0:
		case start.Attach != "":
			err = community.Attach(tx, by, start.Attach, in.ID)
		default:
			settings := community.Settings{Name: in.Name, Language: start.Language, Admission: community.ByLinkOnly}
			made, err = community.CreateForServer(tx, by, in.ID, settings, start.OwnsBot)
		}
		if err != nil || !made {
			return Started{Requested: true}, err
		}
		a, err := community.OfServer(tx, by, in.ID)
		if err != nil {
			return Started{}, err
		}
		_, err = guild.Change(tx, a.ID, func(s *guild.Server) {
			s.Owner, s.HomeChannel = in.Owner, cmp.Or(s.HomeChannel, start.Channel)
		})
		if err != nil {
			return Started{}, err
		}
		if err := jobs.Queue(tx, SweepJob, int64(a.ID), tx.Now().Add(SweepEvery)); err != nil {
			return Started{}, err
		}
		if g, err = register(tx, in.ID, []Visitor{v}); err != nil {
			return Started{}, err
		}
		first, err := firstBoard(tx, g.Access, start)
		return Started{Board: first}, err
	})
}

func firstBoard(tx *db.Tx, a community.Access, start Start) (first board.View, err error) {
	boards, err := board.All(tx, a)
	if err := cmp.Or(err, a.Require(community.ManageBoards)); err != nil {
		return first, err
	}
	if len(boards) > 0 {
		first = boards[0]
	} else {
		ref := board.Ref{Community: a.Slug, Board: cmp.Or(text.Slug(start.BoardName), "board")}
		if first, err = board.Create(tx, a.Actor, ref, start.BoardType, board.Details{Name: start.BoardName}); err != nil {
			return first, err
		}
	}
	if posts, err := guild.PostsOf(tx, first.ID, guild.BoardPost); err != nil || len(posts) > 0 {
		return first, err
	}
	return first, addBoardPost(tx, first, Posting{Channel: start.Channel})
}

// Allow lets a server create its community without asking. It is for the operator, and for whoever owns the bot.
func (s *Service) Allow(ctx context.Context, by actor.Actor, ownsBot bool, serverID string) error {
	by.Operator = by.Operator || ownsBot
	_, err := settings.New(s.db).Update(ctx, by, func(rules *settings.Settings) {
		rules.AllowedServers = append(rules.AllowedServers, serverID)
	})
	return err
}
