package request

import (
	"encoding/base64"
	"encoding/json"
	"time"
)

const carryCookie = "carried"

type carried[T any] struct {
	Path  string
	Value T
}

// RedirectWith redirects after a form, to a page that is given a small value once: see Carried.
// It is for what cannot be read again, such as a new key's secret.
func RedirectWith[T any](v *Visit, path string, value T) error {
	if err := setJSONCookie(v, carryCookie, carried[T]{path, value}); err != nil {
		return err
	}
	return v.Redirect(path)
}

// Carried takes the value that RedirectWith left for this page, if there is one.
func Carried[T any](v *Visit) (value T, found bool) {
	c, found := jsonCookie[carried[T]](v, carryCookie)
	if !found || c.Path != v.Request.URL.RequestURI() {
		return value, false
	}
	v.ClearCookie(carryCookie)
	return c.Value, true
}

// setJSONCookie leaves a value for the next page.
func setJSONCookie[T any](v *Visit, name string, value T) error {
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	v.SetCookie(name, base64.RawURLEncoding.EncodeToString(encoded), time.Minute)
	return nil
}

func jsonCookie[T any](v *Visit, name string) (value T, found bool) {
	encoded, err := base64.RawURLEncoding.DecodeString(v.Cookie(name))
	found = err == nil && json.Unmarshal(encoded, &value) == nil
	return value, found
}
