package sheet_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/data/importer/sheet"
)

func TestARemarkBesideAScore(t *testing.T) {
	const header, bad = "home,away,result|A,B,2-1|A,B,", "A=2 B=1; 3:result:sheet_result_invalid"
	checkCarried(t, []example{
		{"half time", header + "2-2 (1-0)|A,B,2 (1) - 2 (0)", versus, "A=2 B=1; A=2 B=2; A=2 B=2"},
		{"extra time", header + "2-2 (a.e.t.)|A,B,1-1 (HT 1-0)", versus, "A=2 B=1; A=2 B=2; A=1 B=1"},
		{"how a game was won or drawn", header + "0-1 (resigned)|A,B,1/2-1/2 (perpetual)", versus, "A=2 B=1; A=0 B=1; A=0.5 B=0.5"},
		{"two legs, or a replay", header + "1-1 (agg 2-3)|A,B,2-1 (replay)", versus, "A=2 B=1; A=1 B=1; A=2 B=1"},
		{"a win with words that are not understood", header + "1-0 (gestaakt)", versus, "A=2 B=1; 3:result:sheet_remark_unknown"},
		{"unless those are to be passed over", header + "1-0 (gestaakt)", sheet.Options{IgnoreRemarks: true}, "A=2 B=1; A=1 B=0"},
		{"with no brackets", header + "3-0 wo|A,B,2-1 d.t.s.", versus, "A=2 B=1; A=3 B=0; 4:result:sheet_remark_unknown"},
		{"that only starts as a known one", header + "1-0 pending|A,B,2-0 (to be replayed)", versus,
			"A=2 B=1; 3:result:sheet_remark_unknown; 4:result:sheet_remark_unknown"},
		{"after a word for the winner", header + "W 2-0 (not counted)", versus, "A=2 B=1; 3:result:sheet_remark_unknown"},
		{"beside a winner", "winner,loser,score|A,B,2-1|A,B,2-0 (not counted)", versus, "A=2 B=1; 3:score:sheet_remark_unknown"},
		{"below zero", header + "-0.5 - 64|A,B,7 - -2", versus, "A=2 B=1; A=-0.5 B=64; A=7 B=-2"},
		{"a word for a forfeit", "home,away,hg,ag|A,B,2,1|A,B,2,forfeit|B,A,0,3|B,A,w/o,0|B,A,1,2", versus,
			"A=2 B=1; A#1 B#2 (w/o); B=0 A=3; B=1 A=2; 5:hg:score_invalid"},
		{"called off", header + "1-2 (abandoned)", versus, bad},
		{"level, with words that are not understood", header + "1-1 (B op strafschoppen)", versus, bad},
		{"more than half time could have had", header + "1-1 (3-4)", versus, "A=2 B=1; A=1 B=1 (3-4)"},
		{"a shoot-out beside each side's goals", header + "2(2):(4)2|A,B,1 (5) x 1 (4)", versus, "A=2 B=1; A=2 B=2 (2-4); A=1 B=1 (5-4)"},
		{"forfeits in each side's column", "home,away,hg,ag|A,B,2,1|A,B,0F,1F|A,B,5,0 FF|A,B,0F,0F|B,A,0,3|B,A,1,2|B,A,1,1", versus,
			"A=2 B=1; A#2 B#1 (w/o); A#1 B#2 (w/o); B=0 A=3; B=1 A=2; B=1 A=1; 1 unplayed"},
		{"a shoot-out in each side's column", "home,away,hg,ag|A,B,2,1|A,B,(4) 1,1 (3)|A,B,2 (4),1 (3)|B,A,0,3|B,A,1,2", versus,
			"A=2 B=1; A=1 B=1 (4-3); B=0 A=3; B=1 A=2; 4:hg:score_invalid"},
	})
}

func TestWordsForNoOpponent(t *testing.T) {
	checkCarried(t, []example{
		{"are byes", "p1,p2,result|A,B,2-1|A,None,2-0|none,B,0-2|B,None,1-0|B,(BYE),1-0", versus, "A=2 B=1; 4 unplayed"},
		{"also where their row is not whole", "p1,p2,score1,score2|A,B,2,1|A,Bye,2,|B,bye,0,0", versus, "A=2 B=1; 2 unplayed"},
		{"also against each other", "winner,loser|A,Bye|Bye,Bye|A,B", versus, "A#1 B#2; 2 unplayed"},
		{"or for no points", "white,black,result|A,B,1-0|A,bye,0-1", versus, "A=1 B=0; 1 unplayed"},
		{"in doubles", "home 1,home 2,away 1,away 2,result|A,B,BYE,BYE,21-0|A,B,C,D,2-1", versus, "A[1]=2 B[1]=2 C[2]=1 D[2]=1; 1 unplayed"},
		{"whose date goes for the games under them", "date,p1,p2,result|2026-03-01,A,B,1-0|2026-03-08,C,bye,|,B,A,1-0", versus,
			"2026-03-01 A=1 B=0; 2026-03-08 B=1 A=0; 1 unplayed"},
		{"unless they score in a loss", "p1,p2,score1,score2|A,Bye,2,0|Bye,B,1,2", versus, "A=2 Bye=0; Bye=1 B=2"},
		{"or another word wins", "p1,p2,result|None,A,1-0|A,bye,1-0|B,None,1-0|A,None,1-0", versus,
			"None=1 A=0; B=1 None=0; A=1 None=0; 1 unplayed"},
		{"whose bad rows and draws then stand", "p1,p2,score1,score2|None,A,3,1|None,B,x,1|A,None,0,0", versus,
			"None=3 A=1; A=0 None=0; 3:score1:score_invalid"},
		{"and empty brackets are no name", "winner,loser|A,B|A,()", versus, "A#1 B#2; 3::sheet_name_invalid"},
	})
}

func TestDatesThatAreAllAtMidnightKeepTheirDay(t *testing.T) {
	west := sheet.Options{Zone: time.FixedZone("", -3*60*60)}
	checkCarried(t, []example{
		{"in another zone", "date,winner,loser|2024-02-20T00:00:00+01:00,A,B|2024-02-21T00:00:00Z,B,A", west,
			"2024-02-20 A#1 B#2; 2024-02-21 B#1 A#2"},
		{"except in a board's export", "match,date,player,place,monopolies,eliminated|1,2024-02-20T00:00:00Z,A,1,0,false" +
			"|1,2024-02-20T00:00:00Z,B,2,0,false", west, "2024-02-19 21:00:00 A#1 B#2"},
		{"but not among other times", "date,winner,loser|2024-02-20T00:00:00Z,A,B|2024-02-20T01:30:00Z,B,A", west,
			"2024-02-19 21:00:00 A#1 B#2; 2024-02-19 22:30:00 B#1 A#2"},
	})
}
