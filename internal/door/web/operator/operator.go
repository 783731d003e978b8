// Package operator has the pages from which the whole site is run.
package operator

import (
	"github.com/placar/placar/internal/door/web/admin/keys"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/platform/i18n"
)

const (
	settingsPath    = "/operator"
	requestsPath    = "/operator/requests"
	communitiesPath = "/operator/communities"
	archivePath     = communitiesPath + "/import"
	playersPath     = "/operator/players"
	billingPath     = "/operator/billing"
	ordersPath      = "/operator/orders"
	keysPath        = "/operator/keys"
)

// Routes lists the package's routes.
func Routes() []visit.Route {
	routes := []visit.Route{
		visit.Get(settingsPath, showSettings),
		visit.Post(settingsPath, saveSettings),
		visit.Post(settingsPath+"/live", confirmLive),
		visit.Get(requestsPath, showRequests),
		visit.Post(requestsPath+"/{request}", answerRequest),
		visit.Get(communitiesPath, showCommunities),
		visit.Get(archivePath, showArchive),
		visit.Post(archivePath, importArchive),
		visit.Get(communitiesPath+"/{community}/suspend", askToSuspendCommunity),
		visit.Post(communitiesPath+"/{community}/suspend", suspendCommunity),
		visit.Post(communitiesPath+"/{community}/restore", restoreCommunity),
		visit.Post(communitiesPath+"/{community}/xp", switchXP),
		visit.Get(playersPath, showPlayers),
		visit.Get(playersPath+"/{nickname}/suspend", askToSuspendPlayer),
		visit.Post(playersPath+"/{nickname}/suspend", suspendPlayer),
		visit.Post(playersPath+"/{nickname}/restore", restorePlayer),
		visit.Post(playersPath+"/{nickname}/reset", issueReset),
		visit.Get(billingPath, showBilling),
		visit.Post(billingPath, saveBilling),
		visit.Post(billingPath+"/bundles", addBundle),
		visit.Post(billingPath+"/retire", retireBundle),
		visit.Get(ordersPath, showOrders),
		visit.Get(keysPath, onKeys(keys.Pages.Show)),
		visit.Post(keysPath, onKeys(keys.Pages.Create)),
		visit.Get(keysPath+"/{key}/revoke", onKeys(keys.Pages.AskToRevoke)),
		visit.Post(keysPath+"/{key}/revoke", onKeys(keys.Pages.Revoke)),
		visit.Post(keysPath+"/{key}/adopt", onKeys(keys.Pages.Adopt)),
	}
	for i := range routes {
		routes[i].Handler = reserved(routes[i].Handler)
	}
	return routes
}

// reserved spares others a page that shows only what is public, but whose every button would refuse them.
func reserved(handler visit.Handler) visit.Handler {
	return func(v *visit.Visit) error {
		if err := v.Actor.RequireOperator(actor.Read); err != nil {
			return err
		}
		return handler(v)
	}
}

func onKeys(handler func(keys.Pages, *visit.Visit) error) visit.Handler {
	return func(v *visit.Visit) error {
		return handler(keys.Pages{Path: keysPath, Frame: frame(i18n.M("web.admin.keys"))}, v)
	}
}
