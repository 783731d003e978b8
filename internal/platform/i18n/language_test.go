package i18n

import (
	"testing"
	"time"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		preferences []string
		want        Language
	}{
		{nil, English},
		{[]string{"pt"}, Portuguese},
		{[]string{"pt_BR.UTF-8"}, Portuguese},
		{[]string{"de-DE,pt-PT;q=0.8,en;q=0.5"}, Portuguese},
		{[]string{"", "ja", "pt-BR"}, Portuguese},
		{[]string{"en-GB", "pt-BR"}, English},
		{[]string{"!!"}, English},
	} {
		if got := Match(c.preferences...); got != c.want {
			t.Errorf("Match(%q) = %s, want %s", c.preferences, got, c.want)
		}
	}
}

func TestNumbersAndDatesFollowTheLanguage(t *testing.T) {
	moment := Moment(time.Date(1872, time.February, 3, 9, 5, 0, 0, time.UTC))
	for got, want := range map[string]string{
		English.Number(1234.5, 2):    "1,234.50",
		Portuguese.Number(1234.5, 2): "1.234,50",
		English.Say(moment):          "3 Feb 1872, 09:05",
		Portuguese.Say(moment):       "3 fev 1872, 09:05",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
