package cosmetic_test

import (
	"strings"
	"testing"

	"github.com/placar/placar/internal/rules/cosmetic"
	. "github.com/placar/placar/test/apptest"
)

func TestOnlyOneEmojiIsAnEmoji(t *testing.T) {
	for _, emoji := range []string{"🔥", "❤️", "❤", "⭐", "1️⃣", "🇧🇷", "👩🏽‍🚀", "👨‍👩‍👧‍👦", "©️"} {
		Equal(t, Must(cosmetic.Emoji(" "+emoji))(t), emoji)
	}
	for _, other := range []string{
		"", "a", "1", "é", "李", "©", "🔥🔥", "🔥x", "<b>", ":fire:", "a\uFE0F", "\xff", "🔥" + strings.Repeat("\u0301", 40),
	} {
		Refused(t, Err(cosmetic.Emoji(other)), "emoji_invalid")
	}
}

func TestColoursAreKeptReadable(t *testing.T) {
	Equal(t, Must(cosmetic.Color("FC0"))(t), "#ffcc00")
	Equal(t, cosmetic.Readable("#ffcc00"), "#ffcc00")
	Equal(t, cosmetic.Readable(Must(cosmetic.Color("#ff0000"))(t)) > "#ff0000", true)
	for value, code := range map[string]string{
		"red": "color_invalid", "#12345": "color_invalid", "#fff;x": "color_invalid",
		"#101010": "color_unreadable", "#00f": "color_unreadable",
	} {
		Refused(t, Err(cosmetic.Color(value)), code)
	}
}
