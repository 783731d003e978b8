package field

import (
	"regexp"

	"github.com/placar/placar/internal/data/importer/notation"
)

// maxHeaderBytes is longer than any header of the vocabulary.
const maxHeaderBytes = 200

// The words of headers, folded, in English, Portuguese, Spanish and German.
const (
	playerWords = `(?:player|name|nickname|nick|user|username|driver|athlete|participant|jogador|jogadora|nome|apelido|piloto|` +
		`atleta|participante|jugador|jugadora|nombre|spieler|spielerin|fahrer|teilnehmer)`
	teamWords  = `(?:teams?|side|equipe|equipa|dupla|lado|equipo|pareja|mannschaft)`
	clubWords  = `(?:club|clube|verein)`
	scoreWords = `(?:score|scores|points|pts|goals?|sets|games|frames|legs|pontos|pontuacao|placar|gols|golos|puntos|puntuacion|` +
		`puntaje|goles|marcador|punkte|punktzahl|tore|sae?tze)`
	placeWords = `(?:place|placement|position|pos|rank|finish|colocacao|posicao|lugar|classificacao|puesto|posicion|platz|` +
		`platzierung|rang)`
	winnerWords = `(?:winner|winners|winning|vencedor|vencedora|vencedores|ganhador|ganhadora|ganador|ganadora|ganadores|sieger|` +
		`siegerin|gewinner)`
	loserWords   = `(?:loser|losers|losing|perdedor|perdedora|perdedores|derrotado|verlierer|verliererin)`
	drawWords    = notation.DrawPattern
	resultWords  = `(?:result|outcome|resultado|ergebnis|resultat)`
	winWords     = notation.WinPattern
	matchWords   = `(?:match|game|race|partida|partido|jogo|juego|corrida|spiel|partie)`
	numberWords  = `(?:no|nr|num|number|numero|nummer)`
	penaltyWords = `(?:` + scoreWords + `?(?:pen|pens|penalty|penalties|penaltis|penales|shootout|elfmeter)` + scoreWords + `?)`
	homeWords    = notation.HomePattern
	rivalWords   = `(?:(?:your|my)?op+on+(?:on)?ents?|opposition|vs|versus|opps?|adversarios?|oponentes?|rival|rivales|gegner|` +
		`adversaire|avversario|tegenstander)`
	firstWords  = `(?:` + homeWords + `|your|my|our|us|host|white|red|brancas|vermelho|blancas|rojo|weiss|rot)`
	secondWords = `(?:` + rivalWords +
		`|their|them|away|visitor|visiting|guest|black|blue|fora|visitante|pretas|azul|negras|gast|auswarts|schwarz|blau)`
	leftOutWords  = `(?:bye|deleted|void(?:ed)?|cancell?ed|undone)`
	tieBreakWords = `(?:super|match)?tiebreak(?:er)?|mtb|desempate`
	setWords      = `(?:(?:s|set|satz|game|jogo|juego|spiel|manga|parcial|frame|leg)[1-9]|[1-9](?:st|nd|rd|th|o|er|do)?(?:set|` +
		`satz)|` + tieBreakWords + `)`

	of            = notation.OfPattern
	anyPlayerWord = `(?:` + playerWords + `|` + teamWords + `|` + clubWords + `|time|partner|parceiro|[pjt])`
	teammate      = `(?:0*[1-9]|[ab]|10|one|two|offen[cs]e|defen[cs]e|attack|front|back|ataque|defesa|defensa|sturm|abwehr)`
)

var (
	exactly, containing = notation.Exactly, notation.Containing

	firstSide         = sideNamed(`(?:`+firstWords+`|a`+playerWords+`|a`+teamWords+`)`, `(?:1|a|one)`)
	secondSide        = sideNamed(`(?:`+secondWords+`|b`+playerWords+`|b`+teamWords+`)`, `(?:2|b|two)`)
	ofFirst, ofSecond = `(?:` + firstSide + `|1|a)`, `(?:` + secondSide + `|2|b)`
	winner, loser     = sideNamed(winnerWords, winnerWords), sideNamed(loserWords, loserWords)

	unitSuffix = regexp.MustCompile(`^(.+?)\s*(?:\([^()]*\)|\[[^\[\]]*\])$`)
	// fullTime captures the rest of the header of the score that counts, where a file has that of half time too.
	fullTime       = exactly(`(?:ft|fulltime)(.+)|(.+)(?:ft|fulltime)`)
	sideAtStart    = [2]notation.Words{containing(`^` + firstSide), containing(`^` + secondSide)}
	teammateSuffix = exactly(`(.+?)` + teammate + `(?:name)?`)
)

// sideNamed matches "white", "home team", "time da casa" and "player 1", given
// a side's words and its numbers.
func sideNamed(words, numbers string) string {
	return `(?:(?:` + anyPlayerWord + of + `){0,2}` + words + `|` +
		`(?:` + anyPlayerWord + of + `){1,2}` + numbers + `)(?:players|` + anyPlayerWord + `){0,2}`
}

func namesOf(side string) notation.Words { return exactly(side + teammate + `?(?:name)?`) }

// owned matches "home score" and "gols do mandante", given the words of each.
func owned(words, side string) string { return side + `s?` + words + `|` + words + of + side }

type term struct {
	field Field
	words notation.Words
}

// vocabulary is in order of precedence.
var vocabulary = []term{
	{Ignored, exactly(`tab`)}, // which would pass for team A's player B
	{Date, exactly(`(?:match|game|utc|event|tourney)?date|dateplayed|datetime|day|when|played(?:at|on)|` +
		`data(?:d[ao](?:jogo|partida)|e?hora)?|dia|fecha(?:yhora)?|(?:spiel)?datum`)},
	{Time, exactly(`(?:utc|start)?time|timestamp|createdat|kickoff|hora|horario|carimbodedatahora|marcatemporal|uhrzeit|` +
		`zeit|zeitstempel`)},
	{
		Duration,
		exactly(`duration|(?:lap|best|total|final|finish|race)time|seconds|tempo(?:total|final)?|duracao|tiempo(?:total)?|` +
			`duracion|dauer|(?:best|gesamt)zeit`),
	},
	{Neutral, exactly(`(?:is)?neutral(?:site|ground|venue)?|(?:campo)?neutro|camponeutral`)},
	{Note, exactly(`notes?|comments?|remarks?|notas?|obs|observac(?:ao|oes|ion|iones)|comentarios?|notiz(?:en)?|` +
		`kommentar|bemerkung`)},
	{Draw, exactly(drawWords)},
	{Result, exactly(matchWords + `?` + resultWords + `|ftr?|fulltime|res`)},
	{Status, exactly(`(?:` + matchWords + `|victory|end)?(?:status|estado|situacao)|termination|` + matchWords + `?ending|` +
		`(?:is)?(?:played|finished|completed?|` + leftOutWords + `)`)},
	{Match, exactly(matchWords + `(?:id|no|nr|number)?|(?:matchup|fixture)id|(?:id|no?|numero)` + of + `(?:partida|partido|jogo)`)},
	{Player, exactly(playerWords + `(?:name)?|(?:nome|nombre)` + of + playerWords)},
	{Surname, exactly(`(?:` + playerWords + `)?(?:surname|lastname|familyname)|sobrenome|apellidos?|nachname`)},
	{Team, exactly(teamWords + `(?:name)?`)},
	{Place, exactly(`(?:race|final|finish(?:ing)?)?` + placeWords)},
	{Score, exactly(`(?:total|final|high)?` + scoreWords + `(?:total|final)?|total|gesamt`)},
	{Monopolies, exactly(`monopolies|monopolios|monopole`)},
	{Eliminated, exactly(`eliminated|bankrupt|eliminad[oa]|falid[oa]|ausgeschieden`)},
	{SetScores, exactly(`setscores`)},
	{ShootOut, exactly(`shootout|pens|penalties|penaltis|penales`)},
	{Forfeited, exactly(`forfeit(?:ed)?|walkover|wo`)},
	{ShootOut1, exactly(owned(penaltyWords, ofFirst))},
	{ShootOut2, exactly(owned(penaltyWords, ofSecond))},
	{Rating, exactly(`(?:start|starting|initial|current)?(?:rating|elo|elorating|mmr|wertung)(?:inicial)?`)},
	{XP, exactly(`(?:total)?(?:xp|exp|experience|experiencia|erfahrung)(?:total)?`)},
	{Level, exactly(`level|lvl|nivel|stufe`)},
	{Balance, exactly(`(?:opening|starting)?(?:balance|coins|money|saldo|moedas|monedas|guthaben|kontostand)(?:inicial)?`)},
	{Discord, exactly(`discord(?:user)?id|id` + of + `discord`)},
	{Partner, exactly(`(?:my|our)?(?:partner|teammate|parceir[oa]|compan[ih]?eir[oa]|compani?er[oa]|partenaire)(?:name)?`)},
	{Winner, namesOf(`(?:wteam|whowon|(?:match|game)winner|` + winner + `)`)},
	{Loser, namesOf(`(?:lteam|wholost|(?:match|game)loser|` + loser + `)`)},
	{WinnerScore, exactly(owned(scoreWords, winner))},
	{LoserScore, exactly(owned(scoreWords, loser))},
	{Player1, namesOf(firstSide)},
	{Player2, namesOf(secondSide)},
	{Score1, exactly(owned(scoreWords, ofFirst) + `|` + scoreWords + `(?:for|pro|a?favor)|hg|gf`)},
	{Score2, exactly(owned(scoreWords, ofSecond) + `|` + scoreWords + `(?:against|(?:en)?contra)|ag|ga`)},
	{Result1, exactly(owned(`(?:`+resultWords+`|wins|`+winWords+`)`, ofFirst) + `|(?:is)?` + winWords + `|iswinner|wl`)},
	{Result2, exactly(owned(`(?:`+resultWords+`|wins|`+winWords+`)`, ofSecond))},
}

// Of is the field that a header usually names, or else Ignored.
func Of(header string) Field {
	if len(header) > maxHeaderBytes {
		return Ignored
	}
	key := notation.Fold(unitSuffix.ReplaceAllString(header, "$1"))
	for _, term := range vocabulary {
		if term.words.MatchFolded(key) {
			return term.field
		}
	}
	if rest := fullTime.Capture(key); rest != "" {
		if f := Of(rest); f == Score1 || f == Score2 || f == Result {
			return f
		}
	}
	return Ignored
}

// OfID is the field that a header such as "winner_id" is the id of.
func OfID(header string) Field { return Of(IDOfSomething.Capture(header)) }

// OfStart is the side that a header such as "team 1 server" starts with.
func OfStart(header string) Field {
	for i, side := range sideAtStart {
		if side.Match(header) {
			return Player1 + Field(i)
		}
	}
	return Ignored
}

// OfTeammate is the side that a header such as "red 2" names one player of.
func OfTeammate(header string) Field { return Of(teammateSuffix.Capture(header)) }
