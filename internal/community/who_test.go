package community_test

import (
	"testing"

	"github.com/placar/placar/internal/community"
	. "github.com/placar/placar/test/apptest"
)

func TestAGuestsNameCannotMeanSomethingElseInAnAddress(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		add := func(name string) error {
			return Err(s.Communities.Add(t.Context(), s.Operator, s.Community("club"), community.Who{Name: name}))
		}
		for _, name := range []string{"id:7", " id:7 ", "discord:1", ".", "..", "/"} {
			Refused(t, add(name), "guest_name_reserved")
		}
		for _, name := range []string{"id:seven", "...", "AC/DC"} {
			Check(t, add(name))
			Equal(t, Must(s.Communities.Member(t.Context(), s.Operator, "club", community.ParseWho(name)))(t).Name, name)
		}
	})
}
