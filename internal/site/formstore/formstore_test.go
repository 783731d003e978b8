package formstore_test

import (
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/site/formstore"
	. "github.com/placar/placar/test/apptest"
)

func add(t *testing.T, s *Site, sender, key, value string) bool {
	t.Helper()
	return Must(s.Forms.Add(t.Context(), formstore.Entry{Key: key, Sender: sender, Life: time.Minute, Value: value}))(t)
}

func get(t *testing.T, s *Site, key string) (value string) {
	t.Helper()
	Must(s.Forms.Get(t.Context(), key, &value))(t)
	return value
}

func stored(t *testing.T, s *Site) [][]byte {
	t.Helper()
	return Must(db.Read(t.Context(), s.DB, func(tx *db.Tx) ([][]byte, error) {
		return db.Column[[]byte](tx, `SELECT content FROM form_entries`)
	}))(t)
}

func TestAnEntryIsEncryptedAndHoldsItsKeyForItsLife(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		Equal(t, []bool{add(t, s, "Ana", "key", "first"), add(t, s, "Ana", "key", "second")}, []bool{true, false})
		Equal(t, get(t, s, "key"), "first")
		unpacked, _ := io.ReadAll(flate.NewReader(bytes.NewReader(stored(t, s)[0])))
		Equal(t, bytes.Contains(append(unpacked, stored(t, s)[0]...), []byte("first")), false)

		s.Clock.Advance(time.Minute)
		Equal(t, get(t, s, "key"), "")
		Equal(t, add(t, s, "Ana", "key", "third"), true)
		Check(t, s.Cleanup.Start(t.Context()))
		s.Wait(time.Hour)
		Equal(t, len(stored(t, s)), 0)
	})
}

func TestTheStoreIsBoundedForEachSenderAndInAll(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		add(t, s, "Bia", "Bia's", "kept")
		for i := range formstore.MaxEntriesOfSender + 1 {
			add(t, s, "Ana", fmt.Sprint(i), "kept")
		}
		Equal(t, []string{get(t, s, "0"), get(t, s, "1"), get(t, s, "Bia's")}, []string{"", "kept", "kept"})

		// This is as if the others had sent that many since.
		s.Tamper(`UPDATE form_entries SET id = id - $1`, formstore.MaxEntries-1)
		add(t, s, "Caio", "Caio's", "kept")
		Equal(t, len(stored(t, s)), 1)

		var noise strings.Builder
		for noise.Len() < 2*formstore.MaxEntryBytes {
			noise.WriteString(secret.New())
		}
		_, err := s.Forms.Add(t.Context(), formstore.Entry{Key: "large", Life: time.Minute, Value: noise.String()})
		Equal(t, errors.Is(err, formstore.ErrTooLarge), true)
	})
}
