package demo

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
)

// A club is a community as it is planned.
type club struct {
	slug     string
	settings community.Settings
	// nicknames are the members: the owner, then a moderator, then the rest.
	nicknames []string
	guests    []string
	regular   string
	// games start with one between two players, which has the disputes and the cancelled results.
	games     []game
	gallery   gallery
	reasons   reasons
	shopNames shopNames

	// people are the members and then the guests, once the club is founded.
	people []person
}

type person struct {
	name string
	// actor is the zero one for a guest.
	actor actor.Actor
	// skill is in standard deviations from the club's mean.
	skill float64
}

// A game is a board, and how its results come about.
type game struct {
	slug    string
	kind    standing.Type
	details board.Details
	// weekly is how many results an average week brings.
	weekly float64
	deal   resultMaker
}

type gallery struct {
	slug    string
	details board.Details
	photos  []photo
}

type photo struct {
	title string
	view  landscape
}

// reasons are what people write when something goes wrong.
type reasons struct{ dispute, edit, cancel string }

func tabletopClub() *club {
	return &club{
		slug: "tabletop",
		settings: community.Settings{
			Name: "Thursday Tabletop Club", Language: i18n.English, TimeZone: "Europe/London", Admission: community.Open,
			Description: "Chess at seven, property deals at eight, and pinball until the landlord rings the bell.",
		},
		nicknames: []string{
			Admin, "juniper", "okonkwo", Player, "fennec", "tobias", "wren", "hiroshi", "saoirse", "dmitri", "amara", "gus",
		},
		guests:  []string{"Uncle Ted", "Zoë from upstairs"},
		regular: "clockwork",
		games: []game{
			{"chess", standing.Elo, board.Details{
				Name:        "Chess ladder",
				Description: "Ten minutes each. Ratings carry over between seasons, pulled a third of the way back.",
				Settings: board.Settings{
					Rating: rating.Settings{Pull: &rating.Pull{Share: 1.0 / 3}},
					Tiers: []board.Tier{
						{Label: "Master", Value: new(1580.0)}, {Label: "Expert", Value: new(1520.0)},
						{Label: "Contender", Value: new(1460.0)},
					},
				},
			}, 13, chess},
			{"property", standing.Elo, board.Details{
				Name: "Property night", Description: "Tables of four or five. The house bot fills an empty chair.",
				Settings: board.Settings{Rating: rating.Settings{System: rating.OpenSkill}},
			}, 3, propertyTable},
			{"games", standing.Elo, board.Details{
				Name: "Board games", Description: "Whatever comes off the shelf. One overall ranking, and one for each game.", SplitBy: "game",
				Settings: board.Settings{Tags: tag.Fields{{Name: "colour", OfSeat: true, Choices: []string{"Red", "Blue", "Yellow"}}}},
			}, 2, boardGame},
			{
				"pinball", standing.Highscore,
				board.Details{
					Name: "Pinball", Description: "Three balls on the machine by the door.", Settings: board.Settings{Period: period.Year},
				}, 2.5, pinball,
			},
			{
				"quiz", standing.Classic,
				board.Details{Name: "Pub quiz", Description: "Every point counts towards the year's total."}, 1, quiz,
			},
		},
		gallery: gallery{"postcards", board.Details{
			Name: "Postcard contest", Description: "Paint where you would rather be. Members vote from 1 to 10.",
		}, []photo{
			{"Last light on the ridge", sunset}, {"Moon over the tarn", moonlight}, {"Five in the morning", dawn},
			{"The long way home", pines}, {"Red planet picnic", ember}, {"First frost", frost},
		}},
		reasons:   reasons{"It was a draw by repetition.", "Entered the wrong way round at first.", "A friendly, not a ladder game."},
		shopNames: shopNames{"Meeples", "Unicorn", "Champion's trophy", "Hot streak", "Brought the snacks"},
	}
}

func resenha() *club {
	return &club{
		slug: "resenha",
		settings: community.Settings{
			Name: "Resenha da Vila", Language: i18n.Portuguese, TimeZone: "America/Sao_Paulo",
			Description: "Pingue-pongue, truco e futebol de botão no fundo do bar. Quem perde paga o pastel.",
		},
		nicknames: []string{"bia", "caio", "duda", "tiago", "nanda", "joca", "luana", "rafa", "iara", "beto"},
		guests:    []string{"Seu João", "Dona Conceição"},
		games: []game{
			{"pingue-pongue", standing.Elo, board.Details{
				Name: "Pingue-pongue", Description: "Melhor de três sets de 11, com dois de vantagem.",
				Settings: board.Settings{Rating: rating.Settings{System: rating.Glicko2}, Sets: true},
			}, 7, tableTennis},
			{"truco", standing.Elo, board.Details{
				Name: "Truco em duplas", Description: "Duplas sorteadas, até 12 tentos.",
				Settings: board.Settings{Tiers: []board.Tier{{Label: "Zap", Position: 1}, {Label: "Manilha", Position: 4}}},
			}, 3.5, truco},
			{"botao", standing.League, board.Details{
				Name: "Futebol de botão", Description: "Pontos corridos: 3 pela vitória e 1 pelo empate.",
				Settings: board.Settings{TieBreaks: []standing.TieBreak{standing.ByMoreWins, standing.ByDifference, standing.ByHeadToHead}},
			}, 4, buttonFootball},
			{"copa-de-kart", standing.Race, board.Details{
				Name: "Copa de kart", Description: "Valem as cinco melhores corridas de cada um.", Settings: board.Settings{BestResults: 5},
			}, 0.7, grandPrix},
			{"sala-de-fuga", standing.Coop, board.Details{Name: "Sala de fuga", Description: "Ou saem todos, ou ninguém."}, 0.5, escapeRoom},
			{
				"kart", standing.Time,
				board.Details{Name: "Volta mais rápida", Description: "A melhor volta de cada um no kartódromo."}, 2, kart,
			},
		},
		gallery: gallery{"paisagens", board.Details{Name: "Paisagens", Description: "A vista mais bonita das férias."}, []photo{
			{"Dunas ao meio-dia", dunes}, {"Serra depois da chuva", pines}, {"Fim de tarde na represa", sunset},
		}},
		reasons:   reasons{"A última bola pegou na quina!", "O placar tinha sido anotado ao contrário.", "Era só aquecimento."},
		shopNames: shopNames{"Pastéis", "Arara", "Taça da casa", "Semana de craque", "Lavou a louça do churrasco"},
	}
}

func (c *club) owner() actor.Actor     { return c.people[0].actor }
func (c *club) moderator() actor.Actor { return c.people[1].actor }

// ordinary lists the members who have no role.
func (c *club) ordinary() []person { return c.people[2:len(c.nicknames)] }

func (c *club) ref(slug string) board.Ref { return board.Ref{Community: c.slug, Board: slug} }
