package settings_test

import (
	"net/http"
	"testing"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/site/settings"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

func TestRecordingWhereTheSiteIsLiveChangesNoSetting(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		before := Must(s.Site.Get(t.Context()))(t)
		Check(t, s.Site.RecordFirstStart(t.Context()))
		Equal(t, Must(s.Site.Get(t.Context()))(t), before)
	})
}

func TestARestoredSiteStaysHeldThroughAStartUntilItsOperatorConfirms(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx := t.Context()
		ana, _ := s.SignUp("Ana", "")
		_, session := s.SignUp("Boss", "")
		Check(t, s.Accounts.Appoint(ctx, s.Operator, "Boss"))
		Check(t, db.Do(ctx, s.DB, settings.HoldOutgoing))
		Check(t, s.Site.RecordFirstStart(ctx))
		Refused(t, s.Site.ConfirmLive(ctx, ana), "operator_only")
		Refused(t, Err(s.Billing.Checkout(ctx, ana, 1, i18n.English)), "outgoing_held")

		boss := webtest.NewClient(t, webtest.Serve(t, s)).SignIn(session)
		boss.Get("/").Is(http.StatusOK, "Is this the live site?")
		boss.Post("/operator/live", nil).Is(http.StatusOK, "This is now the live site").Lacks("Is this the live site?")
		Equal(t, Must(s.Site.OutgoingHeld(ctx))(t), false)
	})
}
