package web

import (
	"net/url"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func languageOf(v *request.Visit) i18n.Language {
	return i18n.Match(v.Query().Get(request.LanguageKey), string(v.Viewer.Language),
		v.Cookie(request.LanguageKey), v.Request.Header.Get("Accept-Language"))
}

func chooseLanguage(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	language := i18n.Language(form.Get(request.LanguageKey))
	if err := apperr.CheckChoice(request.LanguageKey, language, i18n.Languages()...); err != nil {
		return err
	}
	if v.SignedIn() {
		if _, err := v.App.Accounts.Update(v.Context(), v.Actor, auth.Change{Language: &language}, v.Client()); err != nil {
			return err
		}
	}
	v.SetCookie(request.LanguageKey, string(language), request.LongestCookie)
	back, err := url.Parse(request.Local(form.Get("back")))
	if err != nil {
		return err
	}
	query := back.Query()
	query.Del(request.LanguageKey) // or it would overrule the choice
	return v.Redirect(urls.With(back.EscapedPath(), query))
}
