// Package operator has the pages from which the whole site is run.
package operator

import (
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/keyui"
	"github.com/placar/placar/internal/web/request"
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
func Routes() []request.Route {
	routes := []request.Route{
		request.Get(settingsPath, showSettings),
		request.Post(settingsPath, saveSettings),
		request.Post(settingsPath+"/live", confirmLive),
		request.Post(testMailPath, sendTestMail),
		request.Get(backupPath, askForBackup),
		request.Post(backupPath, sendBackup),
		request.Get(requestsPath, showRequests),
		request.Post(requestsPath+"/{request}", answerRequest),
		request.Get(communitiesPath, showCommunities),
		request.Get(archivePath, showArchive),
		request.Post(archivePath, importArchive).WithFile(importer.MaxUploadBytes),
		request.Get(communitiesPath+"/{community}/suspend", askToSuspendCommunity),
		request.Post(communitiesPath+"/{community}/suspend", suspendCommunity),
		request.Post(communitiesPath+"/{community}/restore", restoreCommunity),
		request.Post(communitiesPath+"/{community}/xp", switchXP),
		request.Get(playersPath, showPlayers),
		request.Get(playersPath+"/{nickname}/suspend", askToSuspendPlayer),
		request.Post(playersPath+"/{nickname}/suspend", suspendPlayer),
		request.Post(playersPath+"/{nickname}/restore", restorePlayer),
		request.Post(playersPath+"/{nickname}/reset", issueReset),
		request.Get(billingPath, showBilling),
		request.Post(billingPath, saveBilling),
		request.Post(billingPath+"/bundles", addBundle),
		request.Post(billingPath+"/retire", retireBundle),
		request.Get(ordersPath, showOrders),
		request.Get(keysPath, onKeys(keyui.Pages.Show)),
		request.Post(keysPath, onKeys(keyui.Pages.Create)),
		request.Get(keysPath+"/{key}/revoke", onKeys(keyui.Pages.AskToRevoke)),
		request.Post(keysPath+"/{key}/revoke", onKeys(keyui.Pages.Revoke)),
		request.Post(keysPath+"/{key}/adopt", onKeys(keyui.Pages.Adopt)),
	}
	for i := range routes {
		routes[i].Handler = reserved(routes[i].Handler)
	}
	return routes
}

// reserved spares others a page that shows only what is public, but whose every button would refuse them.
func reserved(handler request.Handler) request.Handler {
	return func(v *request.Visit) error {
		if err := v.Actor.RequireOperator(actor.Read); err != nil {
			return err
		}
		return handler(v)
	}
}

func onKeys(handler func(keyui.Pages, *request.Visit) error) request.Handler {
	return func(v *request.Visit) error {
		return handler(keyui.Pages{Path: keysPath, Frame: frame(i18n.M("web.admin.keys"))}, v)
	}
}
