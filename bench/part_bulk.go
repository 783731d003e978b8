package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strings"

	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/identity/lifecycle"
)

// bulk measures what others meet during work on a whole community, which has a tenth of the long history.
func (b *bench) bulk(ctx context.Context, d database) error {
	b.row("\nwork on a whole community on %s\t", d)
	p, err := b.imported(ctx, d, b.Large/10)
	if err != nil {
		return err
	}
	s, err := b.open(ctx, p)
	if err != nil {
		return err
	}
	defer s.close()
	s.players = historyPlayers
	s.results.Add(2 * int64(b.Large/10)) // with those of the archive
	if err := b.addCommunity(ctx, s, 1, historyPlayers); err != nil {
		return err
	}
	browser, err := signUp(ctx, s)
	if err != nil {
		return err
	}
	merges, err := pairUp(s, 0, min(lifecycle.MaxPairs, b.Large/10))
	if err != nil {
		return err
	}
	sendUpload, err := prepareUpload(browser, min(importer.MaxUploadBytes, 50*b.Large))
	if err != nil {
		return err
	}
	for _, work := range []task{
		{"uploading the largest file", sendUpload},
		{"exporting an archive, and importing it", func() error { return copyCommunity(s) }},
		{"merging as many guests as one request can", func() error { return s.merge(merges) }},
	} {
		if err := b.meanwhile(ctx, s, work.name, work.run); err != nil {
			return fmt.Errorf("%s: %w", work.name, err)
		}
	}
	return b.audit(ctx, s)
}

// prepareUpload fills the form beforehand, since that would pause the clients whose waits are measured.
func prepareUpload(browser *browser, size int) (send func() error, err error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", "games.csv")
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(bytes.Repeat([]byte("p1,p2,1,0\n"), size/10)); err != nil {
		return nil, err
	}
	return func() error { return upload(browser, form.FormDataContentType(), &body) }, form.Close()
}

func upload(browser *browser, contentType string, body io.Reader) error {
	// The redirect leads to the preview, which is measured by itself.
	sender := http.Client{Jar: browser.Jar, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	answer, err := sender.Post(browser.url+"/c/c0/admin/imports", contentType, body)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	if !strings.Contains(answer.Header.Get("Location"), "/files/") {
		return fmt.Errorf("the upload was answered with %s", answer.Status)
	}
	return nil
}

func copyCommunity(s *site) error {
	archive, err := s.send(http.MethodGet, "/api/v1/communities/c0/archive", "", http.StatusOK)
	if err != nil {
		return err
	}
	_, err = s.send(http.MethodPost, "/api/v1/archives?slug=copy", string(archive), http.StatusCreated)
	return err
}
