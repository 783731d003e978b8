package matchmaking

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/discordserver"
)

// RoomsJob makes a match's thread and voice channels while it is played, and removes them afterwards.
const RoomsJob jobs.Kind = "match.rooms"

// Discord is what RoomsJob asks of it. Each call but CreateVoice is safe to repeat.
type Discord interface {
	// StartThread starts one from a message, and greets users in it. A thread has the id of its message.
	StartThread(ctx context.Context, channel, message, name string, users, voice []string) error
	CloseThread(ctx context.Context, thread string) error
	// VoiceChannels gives the ids of a server's by their names.
	VoiceChannels(ctx context.Context, server string) (map[string]string, error)
	CreateVoice(ctx context.Context, server, name string) (string, error)
	DeleteChannel(ctx context.Context, channel string) error
}

// rooms are stored before Discord is asked for them, so that what a lost answer leaves there is found by its name.
type rooms struct {
	Server string `json:"server"`
	// VoiceNames has one for each side, and Voice their ids once they are known.
	VoiceNames []string `json:"voice_names,omitempty"`
	Voice      []string `json:"voice,omitempty"`
	ThreadName string   `json:"thread_name,omitempty"`
	Thread     string   `json:"thread,omitempty"`
	Made       bool     `json:"made,omitempty"`
}

func (r rooms) save(tx *db.Tx, m id.Match) error {
	return tx.Exec(`INSERT INTO match_rooms (match_id, rooms) VALUES ($1, $2) `+db.Replacing("match_id", "rooms"), m, db.JSON(&r))
}

func (m *loaded) hasRooms() bool {
	return m.Board.Access.DiscordServer != "" && (m.Settings.Voice || m.Settings.HasThread() && m.Channel != "")
}

func (m *loaded) askForRooms() error {
	if !m.hasRooms() {
		return nil
	}
	say, number := m.Board.Access.Language.Say, strconv.FormatInt(int64(m.ID), 10)
	r := rooms{Server: m.Board.Access.DiscordServer}
	if m.Settings.HasThread() {
		r.ThreadName = say(i18n.M("match.title").With("ID", number))
	}
	for side := 1; m.Settings.Voice && side <= m.Settings.Sides; side++ {
		r.VoiceNames = append(r.VoiceNames, say(i18n.M("match.voice").With("ID", number).Int("Side", side)))
	}
	if err := r.save(m.tx, m.ID); err != nil {
		return err
	}
	return jobs.Queue(m.tx, RoomsJob, int64(m.ID), m.tx.Now())
}

func (m *loaded) removeRooms() error {
	if !m.hasRooms() {
		return nil
	}
	return jobs.Queue(m.tx, RoomsJob, int64(m.ID), m.tx.Now())
}

// A roomsTask is what RoomsJob has read.
type roomsTask struct {
	rooms
	// match is nil unless it is being played.
	match *loaded
	post  guild.Post
	users []string
}

func readRooms(tx *db.Tx, which id.Match) (t roomsTask, err error) {
	if err := tx.Row(`SELECT rooms FROM match_rooms WHERE match_id = $1`, which).Scan(db.JSON(&t.rooms)); err != nil {
		return t, err
	}
	a, err := communityOf(tx, which)
	if err != nil {
		_, err = apperr.Split(db.Missing(err, nil)) // its community has gone
		return t, err
	}
	m, err := loadMatch(tx, a, which)
	if err != nil || m.Status != Playing {
		return t, err
	}
	posts, err := guild.PostsOf(tx, which, guild.MatchPost)
	if t.match = m; err != nil {
		return t, err
	}
	if len(posts) > 0 && !posts[0].Paused {
		t.post = posts[0]
	}
	users, err := player.DiscordIDs(tx, m.players())
	t.users = slices.Sorted(maps.Values(users))
	return t, err
}

// Rooms gives the handler of RoomsJob. A match goes on without what Discord refuses.
func (s *Service) Rooms(discord Discord) jobs.Handler {
	return func(ctx context.Context, key int64) error {
		which := id.Match(key)
		t, err := db.Read(ctx, s.db, func(tx *db.Tx) (roomsTask, error) { return readRooms(tx, which) })
		switch {
		case err != nil:
			return db.Missing(err, nil)
		case t.match == nil:
			if err := t.remove(ctx, discord); err != nil {
				return err
			}
			return db.Do(ctx, s.db, func(tx *db.Tx) error { return tx.Exec(`DELETE FROM match_rooms WHERE match_id = $1`, which) })
		case !t.Made:
			if err := s.makeRooms(ctx, discord, t); err != nil {
				return err
			}
		}
		// For a community that is deleted during the match. The match's end asks for the job sooner.
		return db.Do(ctx, s.db, func(tx *db.Tx) error { return jobs.QueueDebounced(tx, RoomsJob, int64(which), PlayTime) })
	}
}

func (s *Service) makeRooms(ctx context.Context, discord Discord, t roomsTask) error {
	if t.ThreadName != "" && t.post.ID != 0 && t.post.Message == "" {
		return jobs.Later(guild.EditDelay)
	}
	if t.ThreadName != "" {
		t.Thread = cmp.Or(t.Thread, t.post.Message)
	}
	store := func() error {
		return db.Do(context.WithoutCancel(ctx), s.db, func(tx *db.Tx) error { return t.save(tx, t.match.ID) })
	}
	if err := store(); err != nil {
		return err
	}
	if err := t.makeVoice(ctx, discord); err != nil && !guild.IsPermanent(err) {
		return err
	}
	if t.Thread != "" {
		if err := discord.StartThread(ctx, t.post.Channel, t.Thread, t.ThreadName, t.users, t.Voice); err != nil && !guild.IsPermanent(err) {
			return err
		}
	}
	t.Made = true
	return store()
}

func (r *rooms) makeVoice(ctx context.Context, discord Discord) error {
	if len(r.VoiceNames) == 0 {
		return nil
	}
	there, err := discord.VoiceChannels(ctx, r.Server)
	if err != nil {
		return err
	}
	r.Voice = nil
	for _, name := range r.VoiceNames {
		if there[name] == "" {
			if there[name], err = discord.CreateVoice(ctx, r.Server, name); err != nil {
				return err
			}
		}
		r.Voice = append(r.Voice, there[name])
	}
	return nil
}

func (r rooms) remove(ctx context.Context, discord Discord) error {
	var outcomes []error
	if !r.Made && len(r.VoiceNames) > 0 {
		there, err := discord.VoiceChannels(ctx, r.Server)
		for _, name := range r.VoiceNames {
			r.Voice = append(r.Voice, there[name])
		}
		outcomes = append(outcomes, err)
	}
	for _, channel := range r.Voice {
		if channel != "" {
			outcomes = append(outcomes, discord.DeleteChannel(ctx, channel))
		}
	}
	if r.Thread != "" {
		outcomes = append(outcomes, discord.CloseThread(ctx, r.Thread))
	}
	return cmp.Or(slices.DeleteFunc(outcomes, guild.IsPermanent)...)
}

// A Need is what one of a community's queues asks of the bot.
type Need struct {
	// Channel is where it is posted, if it is.
	Channel       string
	Thread, Voice bool
}

// Obstacles gives what stops the bot from meeting the need in a server. Any may be nil.
func (n Need) Obstacles(in discordserver.Server) (obstacles []error) {
	if n.Channel != "" {
		obstacles = append(obstacles, in.Postable(n.Channel))
	}
	if n.Thread {
		obstacles = append(obstacles, in.Threadable(n.Channel))
	}
	if n.Voice {
		obstacles = append(obstacles, in.RequireVoice())
	}
	return obstacles
}

// Needs gives those of a community's queues.
func Needs(tx *db.Tx, a community.Access) (needs []Need, err error) {
	queues, err := queuesWhere(tx, a, `TRUE`)
	for _, q := range queues {
		posts, err := guild.PostsOf(tx, q.ID, guild.QueuePost)
		if err != nil {
			return nil, err
		}
		need := Need{Voice: q.Voice}
		if len(posts) > 0 {
			need.Channel, need.Thread = posts[0].Channel, q.HasThread()
		}
		needs = append(needs, need)
	}
	return needs, err
}
