package dashboard

import (
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func showInbox(v *request.Visit) error {
	request, err := v.Query().Page(pagination.DefaultLimit)
	if err != nil {
		return err
	}
	notices, err := v.App.Inbox.List(v.Context(), v.Actor, request)
	if err != nil {
		return err
	}
	return v.Render(inboxPage(request, notices))
}

func markSeen(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	through, err := request.FormID[int64](form, "through")
	if err != nil {
		return err
	}
	if err := v.App.Inbox.MarkSeen(v.Context(), v.Actor, through); err != nil {
		return err
	}
	return v.Redirect("/inbox")
}

// sentence describes a notice so that no name in it turns the rest around.
func sentence(n notification.Notification) i18n.Message {
	n.CommunityName, n.BoardName, n.Detail = ui.Isolate(n.CommunityName), ui.Isolate(n.BoardName), ui.Isolate(n.Detail)
	return n.Message()
}

// destination is where a notice can be acted on.
func destination(n notification.Notification, reader string) string {
	switch {
	case n.Kind == notification.CardDropped:
		return urls.Profile(reader) + "#collection"
	case n.Kind.Area() == "invite":
		return "/lobby#invite"
	case n.Kind.Area() == "xp":
		return urls.Profile(reader)
	case n.Kind == notification.KeyNeedsAdopting:
		return urls.Admin(n.CommunitySlug) + "/keys"
	case n.Kind == notification.WebhookNeedsAdopting:
		return urls.Admin(n.CommunitySlug) + "/webhooks"
	case n.Kind == notification.JoinLinkNeedsAdopting:
		return urls.Admin(n.CommunitySlug) + "/join"
	case n.Kind == notification.SiteKeyNeedsAdopting:
		return "/operator/keys"
	case n.Kind.Area() == "account":
		return "/settings"
	case n.Kind == notification.JoinAsked:
		return urls.Admin(n.CommunitySlug) + "/members?status=waiting"
	case n.Kind == notification.ClaimMade:
		return urls.Admin(n.CommunitySlug) + "/guests"
	case n.Kind == notification.CommunityAsked:
		return "/operator/requests"
	case n.Kind == notification.CommunityMade:
		return urls.Admin(n.CommunitySlug)
	case n.Kind == notification.ChallengeFought, n.Kind == notification.ArenaDefended,
		n.Kind == notification.CupWon, n.Kind == notification.CupLost:
		return "/battles/" + n.Detail
	case n.Kind.Area() == "bew", n.Kind.Area() == "duel", n.Kind.Area() == "trade":
		return urls.Dashboard + map[string]string{"bew": "/bews", "duel": "/battles", "trade": "/trades"}[n.Kind.Area()]
	case n.Kind == notification.PaymentAnomaly:
		return "/operator/orders"
	case n.Kind.Area() == "sales":
		return "/operator/billing"
	case n.Kind.Area() == "payment":
		return urls.Orders
	case n.Kind.Area() == "tournament":
		return urls.Tournament(tournament.Ref{Community: n.CommunitySlug, Tournament: n.Detail})
	case n.Kind.Area() == "match":
		return urls.Community(n.CommunitySlug) + "/m/" + n.Detail
	case n.Kind.OfShop():
		return urls.Shop(n.CommunitySlug)
	case n.Result != 0:
		return urls.Result(n.Result)
	case n.CommunitySlug != "":
		return urls.Community(n.CommunitySlug)
	default:
		return "/dashboard"
	}
}
