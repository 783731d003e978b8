package result

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/leveling"
)

// ReminderLead is how long before a report expires its approvers are reminded.
const ReminderLead = 24 * time.Hour

// answerGrace is how long the bot has to record its answer to a report as a post, before that counts as lost.
const answerGrace = 20 * time.Second

// postReport has a new pending result posted in Discord: where it was made, for
// its opponents, and in the review channel.
func postReport(tx *db.Tx, b *board.Locked, r *Result, madeIn string) error {
	if b.Access.DiscordServer == "" {
		return nil
	}
	s, err := guild.Load(tx, b.Community)
	channel, at := madeIn, tx.Now().Add(answerGrace)
	if madeIn == "" && (b.Settings.Approval == board.ByOpponent || s.ReviewChannel == "") {
		channel, at = s.HomeChannel, tx.Now()
	}
	if s.ReviewChannel == channel {
		s.ReviewChannel = ""
	}
	remindIn := cmp.Or(channel, s.ReviewChannel)
	if r.waitsForModerator(b.Board) {
		remindIn = cmp.Or(s.ReviewChannel, channel)
	}
	if err != nil {
		return err
	}
	if err := addPost(tx, b, r, guild.ReportPost, channel, at); err != nil {
		return err
	}
	if err := addPost(tx, b, r, guild.ReviewPost, s.ReviewChannel, tx.Now()); err != nil {
		return err
	}
	return addPost(tx, b, r, guild.Reminder, remindIn, r.ReportedAt.Add(Expiry-ReminderLead))
}

// refreshPosts has a result's posts follow a change to it.
func refreshPosts(tx *db.Tx, b *board.Locked, r *Result) error {
	if b.Access.DiscordServer == "" {
		return nil
	}
	err := guild.RefreshPosts(tx, r.ID, guild.ReportPost, guild.ReviewPost, guild.Dispute, guild.Appeal)
	switch {
	case err != nil:
		return err
	case len(r.Appellants()) > 0:
		return postForModerators(tx, b, r, guild.Appeal)
	case r.Status != Pending:
		return nil
	case r.Remark == Disputed:
		return postForModerators(tx, b, r, guild.Dispute)
	}
	reminders, err := guild.PostsOf(tx, r.ID, guild.Reminder)
	if err != nil {
		return err
	}
	for _, p := range reminders {
		// an edit starts the wait again
		if err := guild.AddPost(tx, p, r.ReportedAt.Add(Expiry-ReminderLead)); err != nil {
			return err
		}
	}
	return nil
}

func postForModerators(tx *db.Tx, b *board.Locked, r *Result, kind guild.PostKind) error {
	s, err := guild.Load(tx, b.Community)
	if err != nil {
		return err
	}
	return addPost(tx, b, r, kind, cmp.Or(s.ReviewChannel, s.HomeChannel), tx.Now())
}

func addPost(tx *db.Tx, b *board.Locked, r *Result, kind guild.PostKind, channel string, at time.Time) error {
	return guild.AddPost(tx, guild.Post{Community: b.Community, Kind: kind, Subject: int64(r.ID), Channel: channel}, at)
}

// announceLevels tells the community's webhooks and server of the levels that awards have reached.
func announceLevels(tx *db.Tx, b *board.Locked, awards []xp.Award) error {
	awards = slices.DeleteFunc(slices.Clone(awards), func(a xp.Award) bool {
		return leveling.Level(a.After()) <= leveling.Level(a.Before)
	})
	if err := sendLevelWebhooks(tx, b, awards); err != nil || b.Access.DiscordServer == "" || len(awards) == 0 {
		return err
	}
	s, err := guild.Load(tx, b.Community)
	if err != nil {
		return err
	}
	if len(s.LevelRoles) > 0 {
		if err := guild.QueueEarnedRoles(tx, b.Community); err != nil {
			return err
		}
	}
	for _, a := range awards {
		reached := community.Event{Action: "level_reached", Player: a.Player, Detail: strconv.Itoa(leveling.Level(a.After()))}
		if err := guild.Announce(tx, b.Access, s.LevelChannel, guild.Line{Event: reached}); err != nil {
			return err
		}
	}
	return nil
}
