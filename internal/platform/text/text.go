// Package text checks and compares what users type. It happens here because
// the databases differ on case, on Unicode and on NUL.
package text

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/placar/placar/internal/platform/apperr"
)

// Line trims a required line of text and checks it against a limit in characters.
func Line(field, value string, limit int) (string, error) {
	value, err := OptionalLine(field, value, limit)
	if err == nil && !strings.ContainsFunc(value, visible) {
		return "", apperr.Invalid("text_missing").With("Field", field).At(field)
	}
	return value, err
}

// OptionalLine is Line for text that may be empty.
func OptionalLine(field, value string, limit int) (string, error) {
	return check(field, value, limit, unicode.IsControl)
}

// Paragraphs is OptionalLine for text that may have line breaks.
func Paragraphs(field, value string, limit int) (string, error) {
	return check(field, strings.ReplaceAll(value, "\r\n", "\n"), limit, func(r rune) bool {
		return unicode.IsControl(r) && r != '\n' && r != '\t'
	})
}

func check(field, value string, limit int, forbidden func(rune) bool) (string, error) {
	value = strings.TrimSpace(value)
	if !utf8.ValidString(value) || strings.ContainsFunc(value, forbidden) {
		return "", apperr.Invalid("text_unprintable").With("Field", field).At(field)
	}
	if value = norm.NFC.String(value); utf8.RuneCountInString(value) > limit {
		return "", apperr.Invalid("text_too_long").With("Field", field).Int("Limit", limit).At(field)
	}
	return value, nil
}

func visible(r rune) bool { return unicode.IsGraphic(r) && !unicode.IsSpace(r) }

// Key is equal for names that differ only in case, Unicode form or spaces. It
// is safe to look up, whatever the name holds.
func Key(name string) string {
	name = strings.Join(strings.Fields(Safe(name)), " ")
	if isASCII(name) {
		return strings.ToLower(name)
	}
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(name)))
}

// Plain is Key without accents, for searching.
func Plain(name string) string {
	name = Key(name)
	if isASCII(name) {
		return name
	}
	plain, _, _ := transform.String(transform.Chain(norm.NFD, runes.Remove(runes.In(unicode.Mn)), norm.NFC), name)
	return plain
}

// Safe replaces what PostgreSQL cannot take as text.
func Safe(value string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(value, "\uFFFD"), "\x00", "\uFFFD")
}

// Containing is the LIKE pattern, with ESCAPE '\', that finds a name by any
// part of its Plain form.
func Containing(part string) string {
	return "%" + strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`).Replace(Plain(part)) + "%"
}

// Quote shortens what a user sent, to show it back in a refusal.
func Quote(value string) string {
	const limit = 100
	if letters := []rune(Safe(value)); len(letters) > limit {
		return string(letters[:limit]) + "…"
	}
	return Safe(value)
}

func isASCII(value string) bool {
	return !strings.ContainsFunc(value, func(r rune) bool { return r >= utf8.RuneSelf })
}

// MaxSlug is the length of the longest slug.
const MaxSlug = 50

// CheckSlug refuses what cannot be part of an address.
func CheckSlug(slug string) error {
	outside := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') && r != '-' }
	if slug == "" || len(slug) > MaxSlug || strings.ContainsFunc(slug, outside) {
		return apperr.Invalid("slug_invalid").With("Slug", Quote(slug)).Int("Limit", MaxSlug).At("slug")
	}
	return nil
}

// Slug folds a name into a slug, which is empty if the name has no Latin letter or digit.
func Slug(name string) string {
	slug := strings.Join(strings.FieldsFunc(Plain(name), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	}), "-")
	return strings.TrimRight(slug[:min(len(slug), MaxSlug)], "-")
}

// FreeSlug folds a name into a slug that is not taken, with a number on a clash.
func FreeSlug(name, fallback string, taken func(slug string) bool) string {
	stem := cmp.Or(Slug(name), fallback)
	for n, suffix := 2, ""; ; n, suffix = n+1, "-"+strconv.Itoa(n) {
		if slug := stem[:min(len(stem), MaxSlug-len(suffix))] + suffix; !taken(slug) {
			return slug
		}
	}
}

// IsDiscordID reports whether text could be the id of anything on Discord.
func IsDiscordID(value string) bool {
	_, err := strconv.ParseUint(value, 10, 64)
	return err == nil && value[0] != '0'
}
