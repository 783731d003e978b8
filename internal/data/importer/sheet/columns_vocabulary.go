package sheet

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/placar/placar/internal/platform/text"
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
	drawWords    = `(?:draw|drawn|isdraw|tie|tied|empate|tablas|remis|unentschieden)`
	resultWords  = `(?:result|outcome|resultado|ergebnis|resultat)`
	winWords     = `(?:win|won|victory|vitoria|venceu|ganhou|victoria|ganado|gano|sieg|gewonnen)`
	matchWords   = `(?:match|game|race|partida|partido|jogo|juego|corrida|spiel|partie)`
	numberWords  = `(?:no|nr|num|number|numero|nummer)`
	penaltyWords = `(?:` + scoreWords + `?(?:pen|pens|penalty|penalties|penaltis|penales|shootout|elfmeter)` + scoreWords + `?)`
	homeWords    = `(?:home|casa|mandante|local|heim)`
	rivalWords   = `(?:(?:your|my)?opponents?|opposition|opps?|adversarios?|oponentes?|rival|rivales|gegner|` +
		`adversaire|avversario|tegenstander)`
	firstWords  = `(?:` + homeWords + `|your|my|our|us|host|white|red|brancas|vermelho|blancas|rojo|weiss|rot)`
	secondWords = `(?:` + rivalWords +
		`|their|them|away|visitor|visiting|guest|black|blue|fora|visitante|pretas|azul|negras|gast|auswarts|schwarz|blau)`
	leftOutWords  = `(?:bye|deleted|void(?:ed)?|cancell?ed|undone)`
	tieBreakWords = `(?:super|match)?tiebreak(?:er)?|mtb|desempate`
	setWords      = `(?:(?:s|set|satz|game|jogo|juego|spiel|manga|parcial|frame|leg)[1-9]|[1-9](?:st|nd|rd|th|o|er|do)?(?:set|` +
		`satz)|` + tieBreakWords + `)`

	of            = `(?:of|d[aeo]s?|del)?`
	anyPlayerWord = `(?:` + playerWords + `|` + teamWords + `|` + clubWords + `|time|partner|parceiro|[pjt])`
	teammate      = `(?:0*[1-9]|[ab]|10|offen[cs]e|defen[cs]e|attack|front|back|ataque|defesa|defensa|sturm|abwehr)`
)

var (
	totalWords = []string{
		"total", "totals", "totais", "totales", "subtotal", "grand total",
		"total geral", "total general", "summe", "gesamt", "average", "média",
	}

	unitPattern = regexp.MustCompile(`^(?:\([^()]*\)|\[[^\[\]]*\]|-)$`)
	unitSuffix  = regexp.MustCompile(`^(.+?)\s*(?:\([^()]*\)|\[[^\[\]]*\])$`)

	idOf           = whole(`(.+)id|id` + of + `(.+)`)
	teammateSuffix = regexp.MustCompile(`^(.+?)` + teammate + `(?:name)?$`)
	notAPlayer     = whole(`|id|no|nr|n|num|number|numero|nummer|index|row|unnamed\d*|season|year|week|month|round|rounds|turns|` +
		`table|board|players|` +
		`generations?|length|minutes|mins?|total|sum|average|avg|mean|high|top|best|final|winning|margin|diff|difference|` +
		`temporada|ano|semana|mes|rodadas?|mesa|jogadores|soma|media|rondas?|jornada|jugadores|saison|jahr|woche|runden?|tisch|summe|` +
		`(?:lap|round|game|set|week|hole|volta|rodada|jogo|vuelta|ronda|runde|spiel)\d+`)

	// alsoAName are headers of the vocabulary that, above numbers, are somebody.
	alsoAName = whole(`nick|guest|my|us|them`)
	// alsoAPlace are headers of the first side that may only tell where a game was.
	alsoAPlace = whole(homeWords)
	// roundHeader is that of a column which may tell games apart, or only their order.
	roundHeader = whole(`(?:round|stage|matchday|week|rodada|fase|ronda|jornada|runde|spieltag)(?:name|` + numberWords + `)?`)
	// besideASide is on a column of a side's club, or of its line-up.
	besideASide     = regexp.MustCompile(clubWords + `|players`)
	rivalHeader     = whole(rivalWords)
	hasScoreWord    = regexp.MustCompile(scoreWords + `|^g.$|gol|p[ou]i?nk?t|poa?e?ng|skor|doel|bramk|wins|分|点|гол|очк`)
	byeHeader       = whole(`(?:is)?` + leftOutWords)
	hasPlayerWord   = whole(`(?:` + playerWords + `|` + teamWords + `).?`)
	firstNameHeader = whole(`(?:` + playerWords + `)?(?:first|given|fore)name|vorname`)
	hasOutcomeWord  = regexp.MustCompile(scoreWords + `|` + winnerWords + `|` + resultWords)
	hasWinnerWord   = regexp.MustCompile(winnerWords + `|` + resultWords)
	// picksNoWinner is on a column that names one of the players for another reason.
	picksNoWinner = regexp.MustCompile(`toss|first|start|serv|break|report|submit|record|enter|creat|dealer|mvp|challeng|` +
		`host|pick|favou?r|predict|palpite|tip`)
	// These are the cells that say where one's own club played, or which pieces one had.
	atHome = whole(homeWords + `(?:spiel|game)?|h|white|brancas|blancas|weiss|thuis|domicile|dom|em` + homeWords)
	away   = whole(`(?:away|auswarts|fora|visitante|visita|fuera)(?:spiel|game)?|a|black|pretas|negras|schwarz|` +
		`uit|exterieur|trasferta|wyjazd`)
	hasHomeWord      = regexp.MustCompile(homeWords + `|thuis`)
	awayScoreHeader  = regexp.MustCompile(`away|visit|gast|fora|auswarts`)
	namesARival      = regexp.MustCompile(rivalWords)
	whiteHeader      = regexp.MustCompile(`white|brancas|blancas|weiss`)
	playerHeader     = whole(`(?:` + anyPlayerWord + `|` + teammate + `)+`)
	bareSideHeader   = whole(firstWords + `|` + secondWords)
	firstPlaceHeader = whole(`(?:1st|1o|first|primeiro|primero|erster|gold|` + winnerWords + `|` + placeWords + `1).*`)
	timeHeader       = regexp.MustCompile(`time|date|(?:ed|end|start)(?:at|on)?$|^ts$`)
	notWhenPlayed    = regexp.MustCompile(`scrap|fetch|crawl|updat|modif|export|import|sync|atualiz|actualiz|` +
		`birth|born|dob$|nasc|nacim|geb|join|regist`)
	yearHeader   = whole(`year|ano|anio|jahr`)
	monthHeader  = whole(`month|mes|monat`)
	playedHeader = whole(`(?:is)?(?:played|finished|completed?)`)
	// noScoreHeader is that of numbers which come in pairs as scores do, and decide nothing.
	noScoreHeader = regexp.MustCompile(`^ht|ht$|half|elo|rating|rank|seed|odds|id$|^id|age$`)
	// fullTime is on the header of the score that counts, where a file has that of half time too.
	fullTime   = regexp.MustCompile(`^(?:ft|fulltime)|(?:ft|fulltime)$`)
	seasonCell = regexp.MustCompile(`^(?:19|20)\d\d[-/–]\d+$|^\d+/\d+$`)
	// teamSizesCell says how many played, and looks like a draw.
	teamSizesCell = regexp.MustCompile(`(?i)^(?:1 ?vs?\.? ?1|2 ?vs?\.? ?2|3 ?vs?\.? ?3|4 ?vs?\.? ?4|5 ?vs?\.? ?5)$`)
	// durationCell could not be a scoreline, as 28:25 could.
	durationCell = regexp.MustCompile(`^\d+:(?:0\d|\d\d[.,]\d+)$`)
	wholeHour    = regexp.MustCompile(`:00:00$`)
	underAnHour  = regexp.MustCompile(`^0:`)
	// figureHeader has a word that nobody is called.
	figureHeader = regexp.MustCompile(`(?i)(?:^|[ _])(?:rating|elo|mmr|rank|diff|difference|change|count|rate|avg|id|overall)(?:$|[ _])|` +
		`(?-i:[a-z]I[Dd]$)`)
	idHeader       = whole(`(?:user|member|player)?id|user`)
	cashHeader     = whole(`cash|bank|dinheiro|banco`)
	totalHeader    = whole(`total`)
	venueHeader    = whole(`location|venue|where|course|track|title|ort|onde|donde|(?:board)?game(?:name|title|played)`)
	namesARole     = whole(playerWords + `[ab]`)
	tieBreakHeader = regexp.MustCompile(tieBreakWords)
	setHeader      = whole(setWords)

	firstSide         = sideNamed(`(?:`+firstWords+`|a`+playerWords+`|a`+teamWords+`)`, `(?:1|a|one)`)
	secondSide        = sideNamed(`(?:`+secondWords+`|b`+playerWords+`|b`+teamWords+`)`, `(?:2|b|two)`)
	ofFirst, ofSecond = `(?:` + firstSide + `|1|a)`, `(?:` + secondSide + `|2|b)`
)

// setScoreHeaders match each side's points in a set, such as "set 1 A" and "away set 2".
var setScoreHeaders = sync.OnceValue(func() [2]*regexp.Regexp {
	points := `(?:` + scoreWords + of + `)?` + setWords + scoreWords + `?`
	return [2]*regexp.Regexp{whole(owned(points, ofFirst) + `|w[1-5]`), whole(owned(points, ofSecond) + `|l[1-5]`)}
})

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) }

// sideNamed matches "white", "home team", "time da casa" and "player 1", given
// a side's words and its numbers.
func sideNamed(words, numbers string) string {
	return `(?:(?:` + anyPlayerWord + of + `){0,2}` + words + `|` +
		`(?:` + anyPlayerWord + of + `){1,2}` + numbers + `)(?:players|` + anyPlayerWord + `){0,2}`
}

func namesOf(side string) *regexp.Regexp { return whole(side + teammate + `?(?:name)?`) }

// owned matches "home score" and "gols do mandante", given the words of each.
func owned(words, side string) string { return side + `s?` + words + `|` + words + of + side }

type term struct {
	field   field
	pattern *regexp.Regexp
}

// vocabulary is in order of precedence, and compiled on first use.
var vocabulary = sync.OnceValue(func() []term {
	winner, loser := sideNamed(winnerWords, winnerWords), sideNamed(loserWords, loserWords)
	return []term{
		{dateField, whole(`(?:match|game|utc|event|tourney)?date|dateplayed|datetime|day|when|played(?:at|on)|` +
			`data(?:d[ao](?:jogo|partida)|e?hora)?|dia|fecha(?:yhora)?|(?:spiel)?datum`)},
		{timeField, whole(`(?:utc|start)?time|timestamp|createdat|kickoff|hora|horario|carimbodedatahora|marcatemporal|uhrzeit|` +
			`zeit|zeitstempel`)},
		{
			durationField,
			whole(`duration|(?:lap|best|total|final|finish|race)time|seconds|tempo(?:total|final)?|duracao|tiempo(?:total)?|` +
				`duracion|dauer|(?:best|gesamt)zeit`),
		},
		{neutralField, whole(`(?:is)?neutral(?:site|ground|venue)?|(?:campo)?neutro|camponeutral`)},
		{noteField, whole(`notes?|comments?|remarks?|notas?|obs|observac(?:ao|oes|ion|iones)|comentarios?|notiz(?:en)?|` +
			`kommentar|bemerkung`)},
		{drawField, whole(drawWords)},
		{resultField, whole(resultWords + `|ftr?|fulltime|res`)},
		{statusField, whole(`(?:` + matchWords + `|victory|end)?(?:status|estado|situacao)|termination|` +
			`(?:is)?(?:played|finished|completed?|` + leftOutWords + `)`)},
		{matchField, whole(matchWords + `(?:id|no|nr|number)?|(?:id|no?|numero)` + of + `(?:partida|partido|jogo)`)},
		{playerField, whole(playerWords + `(?:name)?|(?:nome|nombre)` + of + playerWords)},
		{surnameField, whole(`(?:` + playerWords + `)?(?:surname|lastname|familyname)|sobrenome|apellidos?|nachname`)},
		{teamField, whole(teamWords + `(?:name)?`)},
		{placeField, whole(`(?:race|final|finish(?:ing)?)?` + placeWords)},
		{scoreField, whole(`(?:total|final|high)?` + scoreWords + `(?:total|final)?|total|gesamt`)},
		{monopoliesField, whole(`monopolies|monopolios|monopole`)},
		{eliminatedField, whole(`eliminated|bankrupt|eliminad[oa]|falid[oa]|ausgeschieden`)},
		{setScoresField, whole(`setscores`)},
		{shootOutField, whole(`shootout`)},
		{forfeitedField, whole(`forfeit(?:ed)?|walkover|wo`)},
		{shootOut1Field, whole(owned(penaltyWords, ofFirst))},
		{shootOut2Field, whole(owned(penaltyWords, ofSecond))},
		{ratingField, whole(`(?:start|starting|initial|current)?(?:rating|elo|elorating|mmr|wertung)(?:inicial)?`)},
		{xpField, whole(`(?:total)?(?:xp|exp|experience|experiencia|erfahrung)(?:total)?`)},
		{levelField, whole(`level|lvl|nivel|stufe`)},
		{balanceField, whole(`(?:opening|starting)?(?:balance|coins|money|saldo|moedas|monedas|guthaben|kontostand)(?:inicial)?`)},
		{discordField, whole(`discord(?:user)?id|id` + of + `discord`)},
		{partnerField, whole(`(?:my|our)?(?:partner|teammate|parceir[oa]|compan[ih]?eir[oa]|compani?er[oa]|partenaire)(?:name)?`)},
		{winnerField, namesOf(`(?:wteam|whowon|(?:match|game)winner|` + winner + `)`)},
		{loserField, namesOf(`(?:lteam|wholost|(?:match|game)loser|` + loser + `)`)},
		{winnerScoreField, whole(owned(scoreWords, winner))},
		{loserScoreField, whole(owned(scoreWords, loser))},
		{player1Field, namesOf(firstSide)},
		{player2Field, namesOf(secondSide)},
		{score1Field, whole(owned(scoreWords, ofFirst) + `|` + scoreWords + `(?:for|pro|a?favor)|hg|gf`)},
		{score2Field, whole(owned(scoreWords, ofSecond) + `|` + scoreWords + `(?:against|(?:en)?contra)|ag|ga`)},
		{result1Field, whole(owned(`(?:`+resultWords+`|`+winWords+`)`, ofFirst) + `|(?:is)?` + winWords + `|iswinner|wl`)},
		{result2Field, whole(owned(`(?:`+resultWords+`|`+winWords+`)`, ofSecond))},
		{player3Field, whole(anyPlayerWord + `[3-9](?:name)?`)},
	}
})

// classify is the field that a header usually names.
func classify(header string) field {
	if len(header) > maxHeaderBytes {
		return ignored
	}
	key := fold(unitSuffix.ReplaceAllString(header, "$1"))
	for _, term := range vocabulary() {
		if term.pattern.MatchString(key) {
			return term.field
		}
	}
	if rest := fullTime.ReplaceAllString(key, ""); rest != key {
		if f := classify(rest); f == score1Field || f == score2Field || f == resultField {
			return f
		}
	}
	return ignored
}

// fold keeps a header's letters and digits, without case or accents.
func fold(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text.Plain(header))
}

// classifyID is the field of the header that "winner_id" is the id of.
func classifyID(header string) field {
	if stem := idOf.FindStringSubmatch(fold(header)); stem != nil {
		return classify(stem[1] + stem[2])
	}
	return ignored
}
