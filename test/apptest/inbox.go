package apptest

import (
	"slices"
	"strings"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
)

// Told counts the notices of a player that hold a phrase, and requires that each is translated in every language.
func (s *Site) Told(nickname, phrase string) (count int) {
	s.tb.Helper()
	for _, sentence := range s.inbox(nickname) {
		if strings.Contains(sentence, phrase) {
			count++
		}
	}
	return count
}

// RequireTold fails the test unless exactly one notice of a player holds a phrase.
func (s *Site) RequireTold(nickname, phrase string) {
	s.tb.Helper()
	if s.Told(nickname, phrase) != 1 {
		s.tb.Errorf("want %s told %q once, in:\n%s", nickname, phrase, strings.Join(s.inbox(nickname), "\n"))
	}
}

func (s *Site) inbox(nickname string) (sentences []string) {
	s.tb.Helper()
	notices := Must(s.Inbox.List(s.tb.Context(), s.Player(nickname), pagination.Request{Limit: pagination.MaxLimit}))(s.tb)
	for _, n := range slices.Backward(notices.Items) {
		for _, l := range i18n.Languages() {
			if said := l.Say(n.Message()); said == n.Message().ID || strings.Contains(said, "<no value>") {
				s.tb.Errorf("%s words %s as %q", l, n.Kind, said)
			}
		}
		sentences = append(sentences, i18n.English.Say(n.Message()))
	}
	return sentences
}
