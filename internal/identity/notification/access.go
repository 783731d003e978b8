package notification

// The kinds that concern who has access.
const (
	KeyNeedsAdopting      Kind = "grant_key"
	WebhookNeedsAdopting  Kind = "grant_webhook"
	JoinLinkNeedsAdopting Kind = "grant_join_link"
	SiteKeyNeedsAdopting  Kind = "grant_site_key"
	CommunityDeleted      Kind = "community_deleted"
	DiscordLinked         Kind = "account_discord_linked"
	DiscordUnlinked       Kind = "account_discord_unlinked"
)

// The kinds that concern an invite which is one of a burst.
const (
	InviteDelayed  Kind = "invite_delayed"
	InvitePaidLate Kind = "invite_paid_late"
)
