package pets

import (
	"errors"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// Home is the dashboard's first page, with its children under the game. While the
// game is off it is only those.
func Home(v *request.Visit) (templ.Component, error) {
	own, err := v.App.Collections.Own(v.Context(), v.Actor)
	if errors.Is(err, wallet.ErrOff) {
		return homeWithoutGame(), nil
	}
	if err != nil {
		return nil, err
	}
	pending, err := v.App.Duels.Pending(v.Context(), v.Actor)
	if err != nil {
		return nil, err
	}
	trades, err := v.App.Market.Trades(v.Context(), v.Actor)
	if err != nil {
		return nil, err
	}
	return homePage(petsView{Visit: v, own: own}, pending, waiting(own, pending, trades)), nil
}

// A todo is something that waits for the player.
type todo struct {
	what i18n.Message
	path string
}

func waiting(own collection.Collection, pending duel.Pending, trades []market.Trade) (todos []todo) {
	for _, b := range own.Bews {
		if b.Happiness <= bew.FirstWarningAt {
			todos = append(todos, todo{i18n.M("notice.bew_sad").With("Detail", b.Name), urls.OwnBew(b.ID)})
		}
	}
	for _, c := range pending.Challenges {
		if c.To == own.Player {
			todos = append(todos, todo{i18n.M("notice.duel_challenged").With("Other", c.FromName), battlesPath})
		}
	}
	for _, t := range trades {
		if mine, other := t.SeenBy(own.Player); !mine.Confirmed {
			todos = append(todos, todo{i18n.M("notice.trade_offered").With("Other", other.Nickname), tradesPath})
		}
	}
	return todos
}

func takeDaily(d petsView) error {
	gift, err := d.App.Wallets.Daily(d.Once(), d.Actor)
	return d.done(err, urls.Dashboard, i18n.M("web.game.daily.taken").Int("Amount", int(gift.Daily)))
}
