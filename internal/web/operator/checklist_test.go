package operator_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/mail"
	"github.com/placar/placar/internal/site/checklist"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/daemon"
	"github.com/placar/placar/test/dbtest"
)

func TestTheChecklistSendsATestAndABackup(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		inbox := s.ReceiveMail("")
		_, token := s.SignUp("Boss", "")
		Check(t, s.Accounts.Appoint(t.Context(), s.Operator, "Boss"))
		boss := webtest.NewClient(t, webtest.Serve(t, s)).SignIn(token)
		boss.Get("/operator").Is(http.StatusOK, "Only this machine", "Mail Fine", "Backups Needs you", "MB are free", "Discord Not set up")
		boss.Post("/operator/test-mail", nil).Is(http.StatusOK, "a message for Boss@example.com")
		Equal(t, strings.Contains(inbox.All()[0], "Your site can send mail"), true)

		boss.Submit("/operator/backup", "current_password", "a guess").Is(http.StatusForbidden).Lacks("argon2")
		file := boss.Submit("/operator/backup", "current_password", Password)
		content := Must(io.ReadAll(Must(gzip.NewReader(strings.NewReader(file.Body)))(t)))(t)
		Equal(t, bytes.Contains(content, []byte("Boss@example.com")), true)

		deaf := Must(mail.New("smtp://127.0.0.1:"+daemon.FreePort(t), "placar@example.com"))(t)
		s.Connect(func(c *app.Connections) { c.Mail = deaf })
		boss = webtest.NewClient(t, webtest.Serve(t, s)).SignIn(token)
		boss.Post("/operator/test-mail", nil).Is(http.StatusOK, "Mail Needs you", "connection refused")
	})
}

func TestTheChecklistSeesWhatIsInFrontOfTheServer(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	const site = "https://club.example"
	for want, visit := range map[string]checklist.Visit{
		"local":           {BaseURL: "http://127.0.0.1:8080", Host: "localhost:8080"},
		"other":           {BaseURL: "http://localhost:8080", Host: "club.example"},
		"lan":             {BaseURL: "http://192.168.1.20:8080", Host: "localhost:8080"},
		"plain":           {BaseURL: "http://club.example", Host: "club.example"},
		"not_forwarded":   {BaseURL: site, Host: "club.example"},
		"untrusted_proxy": {BaseURL: site, Host: "club.example", Forwarded: true, Peer: netip.IPv6Loopback()},
		"proxy":           {BaseURL: site, Host: "club.example:443", Forwarded: true, Trusted: true},
	} {
		list := Must(s.Checklist.Run(t.Context(), s.Operator, checklist.Host{}, visit, backup.Schedule{}))(t)
		Equal(t, list.Address.Message.ID, "checklist.address."+want)
	}
}
