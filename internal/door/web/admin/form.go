package admin

import (
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"strings"

	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// PerPage is the length of a page of any list.
const PerPage = 50

// Filled is a form that holds values.
func Filled(values url.Values) visit.Form { return visit.Form{Values: values} }

// Tick is the value of a checkbox.
func Tick(ticked bool) string {
	if ticked {
		return "on"
	}
	return ""
}

// Conclude ends an action that has no fields to mend. It goes back to a page
// which says that the action was done, or what had changed in the meantime.
func Conclude(v *visit.Visit, path string, done i18n.Message, err error) error {
	if err == nil {
		return v.Done(path, done)
	}
	if refusal, ok := visit.Refusal(err); ok && (refusal.Kind == fault.KindConflict || refusal.Kind == fault.KindNotFound) {
		return v.Done(path, refusal.Message)
	}
	return err
}

// Slug is a form's address, which is made from its name if it was left empty.
func Slug(form visit.Form) (string, error) {
	if form.Text("slug") != "" {
		return form.Text("slug"), nil
	}
	if _, err := text.Line("name", form.Get("name"), visit.MaxFormBytes); err != nil {
		return "", err
	}
	words := strings.FieldsFunc(text.Plain(form.Get("name")), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	slug := strings.Join(words, "-")
	if slug == "" {
		return "", fault.Invalid("slug_needed").At("slug")
	}
	slug = strings.TrimRight(slug[:min(len(slug), text.MaxSlug)], "-")
	form.Set("slug", slug)
	return slug, nil
}

const stampField = "stamp"

func stamp(values url.Values) string {
	sum := sha256.Sum256([]byte(values.Encode()))
	return hex.EncodeToString(sum[:8])
}

// Stamped is a form of settings that remembers what they were: see CheckStamp.
func Stamped(present url.Values) visit.Form {
	present.Set(stampField, stamp(present))
	return Filled(present)
}

// CheckStamp refuses a form that would overwrite a change which its sender has
// not seen. It renews the stamp, so that the form passes when sent again.
func CheckStamp(form visit.Form, present, wanted url.Values) error {
	seen := form.Get(stampField)
	form.Set(stampField, stamp(present))
	if seen == "" || seen == stamp(present) || stamp(wanted) == stamp(present) {
		return nil
	}
	return fault.Conflict("settings_changed")
}
