package field

import "github.com/placar/placar/internal/data/importer/notation"

// These headers name no field, and say something of who is in a column.
var (
	// NotAPlayer is a header above numbers that is nobody's name.
	NotAPlayer = exactly(`|id|no|nr|n|num|number|numero|nummer|index|row|unnamed\d*|season|year|week|month|round|rounds|turns|` +
		`table|board|players|generations?|length|minutes|mins?|total|sum|average|avg|mean|high|top|best|final|lose|winning|margin|diff|` +
		`difference|temporada|ano|semana|mes|rodadas?|mesa|jogadores|soma|media|rondas?|jornada|jugadores|saison|jahr|woche|runden?|` +
		`tisch|summe|(?:lap|round|game|set|week|hole|volta|rodada|jogo|vuelta|ronda|runde|spiel)\d+|` + playerWords + `[ab]`)
	// AlsoAName is a header of the vocabulary that, above numbers, is somebody.
	AlsoAName = exactly(`nick|guest|my|us|them`)
	// AlsoAPlace is a header of the first side that may only tell where a game was.
	AlsoAPlace = exactly(homeWords)
	// BareSide names a side, and does not say whether its players or its score.
	BareSide = exactly(firstWords + `|` + secondWords)
	// BesideASide is on a column of a side's club, or of its line-up.
	BesideASide = containing(clubWords + `|players`)
	// Teammate is what follows a side's name in the header of one of its players.
	Teammate   = exactly(`(?:` + anyPlayerWord + `|` + teammate + `)+`)
	Rival      = exactly(rivalWords)
	HasRival   = containing(rivalWords)
	HasPlayer  = containing(playerWords + `|` + teamWords)
	HasWhite   = containing(`white|brancas|blancas|weiss`)
	HasHome    = containing(homeWords + `|thuis`)
	HasAway    = containing(`away|visit|gast|fora|auswarts`)
	FirstName  = exactly(playerWords + `?(?:first|given|fore)name|vorname`)
	FirstPlace = containing(`^(?:1[a-z]|first|primeiro|primero|erster|gold|` + winnerWords + `|` + placeWords + `1)`)
	Venue      = containing(`location|venue|where|course|track|title|stadi|estadio|^(?:ort|onde|donde)$|game(?:name|played)`)
	// IDOfSomething captures what "winner_id" is the id of.
	IDOfSomething = exactly(`(.+)id|id` + of + `(.+)`)
)

// These say whether a column could tell the outcome.
var (
	HasScore   = containing(scoreWords + `|^g.$|gol|p[ou]i?nk?t|poa?e?ng|skor|doel|bramk|wins|分|点|гол|очк`)
	HasPlace   = containing(placeWords)
	HasOutcome = containing(winnerWords + `|` + resultWords)
	// NoScore is the header of numbers which come in pairs as scores do, and decide nothing.
	NoScore = containing(`^ht|ht$|half|elo|rating|rank|seed|odds|id$|^id|age$|^hole\d+$`)
	// NoWinner is on a column that names one of the players for another reason.
	NoWinner = containing(`toss|first|start|serv|break|report|submit|record|enter|creat|dealer|mvp|challeng|` +
		`host|pick|favou?r|predict|palpite|tip`)
	// Figure is on a column of a table of standings, or of what each player did in a team's game.
	Figure = exactly(`(?:` + matchWords + `(?:e?s)?|holes|total)?(?:wins|losses|draws|ties|won|lost|lose|drawn|played)|matches|` +
		`assists?|rebounds|shots|saves|fouls|tackles|vitorias|derrotas|empates|victorias|assistencias|asistencias|siege|niederlagen`)
	// OfGames is the name of a sheet that more likely has the games than something worked out from them.
	OfGames = containing(matchWords + `|` + resultWords + `|histor|log`)
	// Tally is on a column that counts the games of its row.
	Tally = exactly(`count|times|frequency|wins|vezes|vitorias|veces|victorias|anzahl|siege`)
	// OfGolf is on a column of a game that the lowest score wins.
	OfGolf      = exactly(holeWords + `0?9|par|(?:total)?(?:strokes|tacadas|golpes|schlage)|(?:to|over|vs)par`)
	Hole        = exactly(holeWords + `\d+`)
	OneSet      = exactly(setWords + `|tie`)
	HasTieBreak = containing(tieBreakWords + `|^tie$`)
	// SetPoints match each side's points in a set, such as "set 1 A" and "away set 2".
	SetPoints = [2]notation.Words{exactly(owned(setPoints, ofFirst) + `|w[1-5]`), exactly(owned(setPoints, ofSecond) + `|l[1-5]`)}
	// A yes under LeftOut, or a no under Played, marks a game that does not count.
	LeftOut = exactly(`(?:is)?` + leftOutWords)
	Played  = exactly(`(?:is)?(?:played|finished|completed?)`)
)

const (
	setPoints = `(?:` + scoreWords + of + `)?` + setWords + scoreWords + `?`
	holeWords = `(?:h|hole|buraco|hoyo|loch|bahn)`
)

// These say when a game was played, or in what order.
var (
	HasTime       = containing(`time|date|(?:ed|end|start)(?:at|on)?$|^ts$`)
	NotWhenPlayed = containing(`scrap|fetch|crawl|updat|modif|export|import|sync|atualiz|actualiz|` +
		`birth|born|dob$|nasc|nacim|geb|join|regist`)
	Year       = exactly(`year|ano|anio|jahr`)
	Month      = exactly(`month|mes|monat`)
	Week       = exactly(`week|matchday|semana|woche|spieltag`)
	Season     = exactly(`year|season|ano|temporada|saison|jahr`)
	Round      = exactly(`(?:round|stage|matchday|week|rodada|fase|ronda|jornada|runde|spieltag)(?:name|` + numberWords + `)?`)
	GameID     = exactly(matchWords + `?(?:id|` + numberWords + `)|(?:id|` + numberWords + `)?` + of + matchWords)
	GameNumber = exactly(matchWords + numberWords)
)

// These are the headers of other bots' files.
var (
	UserID = exactly(`(?:user|member|player)?id|user`)
	Cash   = exactly(`cash|bank|dinheiro|banco`)
	Total  = exactly(`total`)
)

// UsualTags are the headers that are read as tags unasked: GameTitle, a map and an event.
var (
	UsualTags = [...]notation.Words{GameTitle, exactly(`map|mapa|karte`), exactly(`event|evento|veranstaltung`)}
	GameTitle = exactly(`(?:board)?game|jogo|juego|spiel`)
)
