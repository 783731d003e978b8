package app

import (
	"context"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/data/archive"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/cup"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/site/cleanup"
)

func (a *App) localJobs() *jobs.Runner {
	return jobs.NewRunner(a.DB, map[jobs.Kind]jobs.Handler{
		board.SeasonJob:         a.Boards.EndDueSeason,
		casual.Job:              a.Tables.HandleDeadline,
		casual.DailyPostJob:     a.Tables.RenewDailyPost,
		cup.Job:                 a.Cups.Play,
		collection.HappinessJob: a.Collections.CheckHappiness,
		result.DeadlineJob:      a.Results.HandleDeadline,
		tournament.Job:          a.Tournaments.Advance,
		membership.UnbanJob:     a.Memberships.LiftEndedBan,
		referral.Job:            a.Invites.PayWaiting,
		matchmaking.QueueJob:    a.Matches.TryQueues,
		matchmaking.DeadlineJob: a.Matches.HandleDeadline,
		matchmaking.NightJob:    a.Matches.EndDueNight,
		shop.RentalJob:          a.Shop.EndRental,
		shop.AuctionJob:         a.Shop.CloseAuction,
		board.RedrawJob:         a.Boards.Redraw,
		board.SweepJob:          jobs.Resumable(a.Boards.Sweep),
		community.DeleteJob:     jobs.Resumable(a.Deletions.FinishCommunity),
		archive.DiscardJob:      jobs.Resumable(a.Archives.Discard),
		importer.Job:            jobs.Resumable(a.Imports.ClearUp),
		task.Job:                jobs.Resumable(newTaskRunner(a.DB).Finish),
		cleanup.Job:             a.Cleanup.Run,
		admin.SeasonJob:         a.EconomyAdmin.AdvanceSeason,
	})
}

func (a *App) stripeJobs() *jobs.Runner {
	return jobs.NewRunner(a.DB, map[jobs.Kind]jobs.Handler{
		billing.EventJob: a.Billing.HandleEvent,
		billing.OrderJob: a.Billing.Reconcile,
		billing.PollJob:  a.Billing.Poll,
	})
}

// DiscordJobs makes the runner of the jobs that call Discord. They wait for a server that has a bot.
func (a *App) DiscordJobs(sender guild.Sender) *jobs.Runner {
	delivery := guild.NewDelivery(a.DB, sender)
	return jobs.NewRunner(a.DB, map[jobs.Kind]jobs.Handler{
		guild.EarnedRolesJob:   a.GuildSync.SyncEarnedRoles,
		guildsync.SweepJob:     a.GuildSync.Sweep,
		notification.RelayJob:  a.Inbox.Relay(sender),
		guild.AnnounceJob:      delivery.Send,
		guild.PostJob:          delivery.Deliver,
		shop.RoleJob:           a.Shop.SyncRole,
		billing.EntitlementJob: a.Billing.HandleEntitlements,
	})
}

// RoomJobs makes the runner of the job that gives matches their threads and voice channels. It is apart, so that it delays no message.
func (a *App) RoomJobs(discord matchmaking.Discord) *jobs.Runner {
	return jobs.NewRunner(a.DB, map[jobs.Kind]jobs.Handler{matchmaking.RoomsJob: a.Matches.Rooms(discord)})
}

// Backlog counts the jobs that are due, and those among them that have failed.
func (a *App) Backlog(ctx context.Context) (due, failing int, err error) {
	return jobs.Backlog(ctx, a.DB)
}
