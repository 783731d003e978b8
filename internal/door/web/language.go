package web

import (
	"cmp"
	"net/url"

	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/account"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
)

func languageOf(v *visit.Visit) i18n.Language {
	return i18n.Match(v.Query().Get(visit.LanguageKey), string(v.Viewer.Language), v.Cookie(visit.LanguageKey), v.Request.Header.Get("Accept-Language"))
}

func chooseLanguage(v *visit.Visit) error {
	form, err := v.Form()
	language := i18n.Language(form.Get(visit.LanguageKey))
	if err := cmp.Or(err, fault.CheckChoice(visit.LanguageKey, language, i18n.Languages()...)); err != nil {
		return err
	}
	if v.SignedIn() {
		if _, err := v.App.Accounts.Update(v.Context(), v.Actor, account.Change{Language: &language}, v.Client()); err != nil {
			return err
		}
	}
	v.SetCookie(visit.LanguageKey, string(language), visit.LongestCookie)
	back, err := url.Parse(visit.Local(form.Get("back")))
	if err != nil {
		return err
	}
	query := back.Query()
	query.Del(visit.LanguageKey) // or it would overrule the choice
	return v.Redirect(link.With(back.EscapedPath(), query))
}
