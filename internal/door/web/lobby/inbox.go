package lobby

import (
	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/notice"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/page"
)

func showInbox(v *visit.Visit) error {
	request, err := v.Query().Page(page.DefaultLimit)
	if err != nil {
		return err
	}
	notices, err := v.App.Notices.List(v.Context(), v.Actor, request)
	if err != nil {
		return err
	}
	return v.Render(inboxPage(request, notices))
}

func markSeen(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	through, err := visit.FormID[int64](form, "through")
	if err != nil {
		return err
	}
	if err := v.App.Notices.MarkSeen(v.Context(), v.Actor, through); err != nil {
		return err
	}
	return v.Redirect("/inbox")
}

// sentence words a notice so that no name in it turns the rest around.
func sentence(n notice.Notification) i18n.Message {
	n.CommunityName, n.BoardName, n.Detail = ui.Isolate(n.CommunityName), ui.Isolate(n.BoardName), ui.Isolate(n.Detail)
	return n.Message()
}

// destination is where a notice can be acted on.
func destination(n notice.Notification, reader string) string {
	switch {
	case n.Kind == notice.CardDropped:
		return link.Profile(reader) + "#collection"
	case n.Kind.Area() == "invite":
		return "/lobby#invite"
	case n.Kind.Area() == "xp":
		return link.Profile(reader)
	case n.Kind == notice.KeyNeedsAdopting:
		return link.Admin(n.CommunitySlug) + "/keys"
	case n.Kind == notice.WebhookNeedsAdopting:
		return link.Admin(n.CommunitySlug) + "/webhooks"
	case n.Kind == notice.JoinLinkNeedsAdopting:
		return link.Admin(n.CommunitySlug) + "/join"
	case n.Kind == notice.SiteKeyNeedsAdopting:
		return "/operator/keys"
	case n.Kind.Area() == "account":
		return "/settings"
	case n.Kind == notice.JoinAsked:
		return link.Admin(n.CommunitySlug) + "/members?status=waiting"
	case n.Kind == notice.ClaimMade:
		return link.Admin(n.CommunitySlug) + "/guests"
	case n.Kind == notice.CommunityAsked:
		return "/operator/requests"
	case n.Kind == notice.CommunityMade:
		return link.Admin(n.CommunitySlug)
	case n.Kind == notice.ChallengeFought, n.Kind == notice.ArenaDefended:
		return "/battles/" + n.Detail
	case n.Kind.Area() == "bew", n.Kind.Area() == "duel", n.Kind.Area() == "trade":
		return link.Dashboard + map[string]string{"bew": "/bews", "duel": "/battles", "trade": "/trades"}[n.Kind.Area()]
	case n.Kind == notice.PaymentOdd:
		return "/operator/orders"
	case n.Kind.Area() == "sales":
		return "/operator/billing"
	case n.Kind.Area() == "payment":
		return link.Orders
	case n.Kind.OfShop():
		return link.Shop(n.CommunitySlug)
	case n.Result != 0:
		return link.Result(n.Result)
	case n.CommunitySlug != "":
		return link.Community(n.CommunitySlug)
	default:
		return "/dashboard"
	}
}
