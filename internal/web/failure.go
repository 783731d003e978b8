package web

import (
	"errors"
	"net/http"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// showFailure is where every handler's error ends: a refusal is explained, and
// anything else is logged.
func showFailure(v *request.Visit, err error) {
	if v.Context().Err() != nil {
		return
	}
	if errors.Is(err, actor.ErrSignIn) {
		http.Redirect(v.Writer, v.Request, urls.SignIn(v.AfterSignIn()), http.StatusSeeOther)
		return
	}
	status, message := http.StatusInternalServerError, i18n.M("web.failure.defect")
	if refusal, ok := request.Refusal(err); ok {
		status, message = httpserver.Status(refusal.Kind), refusal.Message
	}
	httpserver.LogError(v.Log, v.Request, err)
	if v.RenderStatus(status, failurePage(status, message, nextStep(v, err))) != nil {
		http.Error(v.Writer, v.Say(message), status)
	}
}

// nextStep leads someone who is not a member to where they can join, and the sender of a form to where they can try again.
func nextStep(v *request.Visit, err error) ui.Link {
	if errors.Is(err, community.ErrMembersOnly) && v.Community() != "" {
		return ui.Link{Label: v.Say(i18n.M("web.failure.community")), Path: urls.Community(v.Community())}
	}
	if v.Request.Method == http.MethodPost && v.Here() != "/" {
		return ui.Link{Label: v.Say(i18n.M("web.failure.form")), Path: v.Here()}
	}
	return ui.Link{Label: v.Say(i18n.M("web.failure.home")), Path: "/"}
}

func failureTitle(status int) i18n.Message {
	switch {
	case status == http.StatusNotFound:
		return i18n.M("web.failure.missing")
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		return i18n.M("web.failure.closed")
	case status >= http.StatusInternalServerError:
		return i18n.M("web.failure.broken")
	default:
		return i18n.M("web.failure.refused")
	}
}
