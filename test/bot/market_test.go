package bot_test

import (
	"bytes"
	"regexp"
	"strings"
	"time"

	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakediscord"
)

// selling has Ana sell a bew to Bia, and buy it back.
func (u tour) selling(which string) {
	u.ok(u.one.Run("rewbs send", with("player", u.bia), with("amount", 7)), "7 rewbs", "7 rewbs")
	u.refuses(u.one.Run("rewbs send", with("player", u.ana), with("amount", 7)), "")
	u.ok(u.two.Run("rewbs market"), "Nothing is for sale", "Nada à venda")
	u.ok(u.one.Run("rewbs sell", with("bew", which), with("price", 5)), "for 5 rewbs", "por 5 rewbs")
	stale := u.two.Choose(u.two.Run("rewbs market").Message, "listing", which)
	u.ok(u.one.Run("rewbs sell", with("bew", which)), "off the market", "saiu do mercado")
	u.refuses(u.press(u.two, stale.Message, "adopt", ""), "")
	for _, sale := range [][2]fakediscord.Person{{u.one, u.two}, {u.two, u.one}} {
		seller, buyer := sale[0], sale[1]
		u.ok(seller.Run("rewbs sell", with("bew", which), with("price", 9)), "for 9 rewbs", "por 9 rewbs")
		u.ok(buyer.Run("rewbs market", with("max-price", 8),
			with("skill", buyer.Autocomplete("rewbs market", "skill", "")[0].Value)), "Nothing is for sale", "Nada à venda")
		listing := buyer.Choose(buyer.Run("rewbs market", with("race", which[3:6]), with("order", "cheapest")).Message,
			"listing", which)
		u.ok(u.press(buyer, listing.Message, "adopt", ""), "is yours", "é seu")
	}
	u.ok(u.one.Run("rewbs ranks"), "level", "nível")
	u.ok(u.one.Run("rewbs ranks", with("by", "rewbs")), "🪙", "🪙")
	u.ok(u.one.Run("rewbs ranks", with("by", "arena")), "Ana", "Ana")
}

// dressingAndDancing dresses Ana's bew, and dances with it.
func (u tour) dressingAndDancing() {
	hat := with("cosmetic", u.one.Autocomplete("rewbs dress", "cosmetic", "")[0].Value)
	fitting := u.ok(u.one.Run("rewbs dress", with("bew", "Pip"), hat), "is not yours yet", "ainda não é seu")
	dressed := u.ok(u.press(u.one, fitting.Message, "cosmetic", ""), "new look", "novo visual").Files[0].Data
	Equal(u.t, bytes.Equal(u.one.Run("rewbs dress", with("bew", "Pip")).Files[0].Data, dressed), false)
	Equal(u.t, bytes.Equal(u.ok(u.one.Run("rewbs dress", with("bew", "Pip"), hat), "new look", "novo visual").Files[0].Data,
		dressed), true)

	arrows := regexp.MustCompile(`⬅|⬆|⬇|➡`)
	floor := u.ok(u.one.Run("rewbs dance", with("bew", "Pip")), "dance them back", "repita")
	u.Clock.Advance(time.Minute)
	for round := 2; round <= 6; round++ {
		_, shown, _ := strings.Cut(floor.Text(), "## ")
		for _, arrow := range arrows.FindAllString(shown, round) {
			floor = u.one.Press(floor.Message, arrow+"\ufe0f")
		}
	}
	u.ok(floor, "20 of 20", "20 de 20")
	u.ok(u.one.Run("rewbs dance", with("bew", "Pip")), "dance them back", "repita") // at 100 it is practice
}
