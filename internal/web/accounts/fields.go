package accounts

import (
	"context"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/password"
	"github.com/placar/placar/internal/web/components/ui"
)

func noAutocorrect() templ.Attributes {
	return templ.Attributes{"autocapitalize": "none", "spellcheck": "false"}
}

func nicknameField(hint i18n.Message) ui.Field {
	return ui.Field{
		Name: "nickname", Label: i18n.M("web.account.nickname"),
		Hint:         hint.Int("Min", player.MinNickname).Int("Max", player.MaxNickname),
		Autocomplete: "username", Required: true, MaxLength: player.MaxNickname, Attributes: noAutocorrect(),
	}
}

func nameField() ui.Field {
	return ui.Field{
		Name: "name", Label: i18n.M("web.account.name"), Autocomplete: "username",
		Required: true, MaxLength: auth.MaxEmail, Attributes: noAutocorrect(),
	}
}

func emailField() ui.Field {
	return ui.Field{
		Name: "email", Type: "email", Label: i18n.M("web.account.email"), Hint: i18n.M("web.account.email_hint"),
		Autocomplete: "email", Required: true, MaxLength: auth.MaxEmail,
	}
}

func newPasswordField(label i18n.Message) ui.Field {
	return ui.Field{
		Name: "password", Type: "password", Label: label, Hint: i18n.M("web.account.password_hint").Int("Min", password.MinLength),
		Autocomplete: "new-password", Required: true,
	}
}

func currentPasswordField(in part) ui.Field {
	return ui.Field{
		Name: "current_password", ID: string(in) + "-current", Type: "password", Label: i18n.M("web.account.current_password"),
		Autocomplete: "current-password", Required: true,
	}
}

func languageChoices(ctx context.Context) []ui.Choice {
	choices := []ui.Choice{{Label: ui.Say(ctx, i18n.M("web.settings.language_browser"))}}
	for _, language := range i18n.Languages() {
		choices = append(choices, ui.Choice{Value: string(language), Label: language.Name()})
	}
	return choices
}
