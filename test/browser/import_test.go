package browser_test

import (
	"testing"

	"github.com/placar/placar/test/browser"
)

func TestAChangedColumnIsPreviewedBeforeItIsImported(t *testing.T) {
	s, b := startPublic(t)
	token, pages := adminScene(t, s)
	eachScreen(t, b, func(tab *browser.Tab) {
		tab.SignIn(token)
		tab.Open(pages["admin-import-preview"])
		disabled := tab.Eval(`() => {
			const field = document.getElementById("field-column4");
			field.value = "note";
			field.dispatchEvent(new Event("change", { bubbles: true }));
			return String(document.querySelector("#confirm-import button").disabled);
		}`)
		if disabled != "true" {
			t.Error("a change that was not previewed can be imported")
		}
		tab.Follow("#adjust-import button")
		if kept := tab.Eval(`() => document.getElementById("field-column4").value`); kept != "note" {
			t.Errorf("the column is %q", kept)
		}
	})
}
