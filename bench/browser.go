package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
)

const password = "a bench of stone"

// A browser is signed in as the site's operator.
type browser struct {
	http.Client
	url string
}

func signUp(ctx context.Context, s *site) (*browser, error) {
	jar, _ := cookiejar.New(nil) // never an error
	b := &browser{http.Client{Jar: jar}, s.url}
	answer, err := b.PostForm(s.url+"/signup", url.Values{"nickname": {"Boss"}, "email": {"boss@example.com"}, "password": {password}})
	if err != nil {
		return nil, err
	}
	_, err = s.output(ctx, "account", "appoint", "Boss")
	return b, cmp.Or(answer.Body.Close(), err)
}

// open reads a whole page.
func (b *browser) open(path string) error {
	answer, err := b.Get(b.url + path)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	if answer.StatusCode != http.StatusOK {
		return errors.New(answer.Status)
	}
	_, err = io.Copy(io.Discard, answer.Body)
	return err
}
