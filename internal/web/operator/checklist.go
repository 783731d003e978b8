package operator

import (
	"io"

	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/site/checklist"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

const (
	testMailPath = settingsPath + "/test-mail"
	backupPath   = settingsPath + "/backup"
)

func runChecklist(v *request.Visit) (checklist.Checklist, error) {
	visit := checklist.Visit{BaseURL: v.Absolute(""), Host: v.Request.Host, Forwarded: v.Request.Header.Get("X-Forwarded-For") != ""}
	visit.Peer, visit.Trusted = httpserver.Peer(v.Request)
	return v.App.Checklist.Run(v.Context(), v.Actor, v.Host, visit, v.Backups)
}

func sendTestMail(v *request.Visit) error {
	to, err := v.App.Checklist.SendTestMail(v.Context(), v.Actor, v.Language)
	return adminui.Conclude(v, settingsPath, i18n.M("checklist.mail.sent").With("Address", to), err)
}

func askForBackup(v *request.Visit) error { return v.Render(backupPage(request.Form{})) }

func sendBackup(v *request.Visit) error {
	return v.Submit(func(form request.Form) error {
		return httpserver.Download{
			Name: v.App.DB.Now().Format("placar-20060102-150405.backup"), MediaType: "application/gzip",
			Write: func(out io.Writer) error {
				return v.App.Checklist.Backup(v.Context(), v.Actor, form.Get("current_password"), out)
			},
		}.Serve(v.Context(), v.Writer)
	}, func(form request.Form) error {
		return v.RenderForm(form, backupPage(form))
	})
}
