package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

type seenTable struct {
	Code, Phase string
	Round       int
	Result      int `json:"result_id"`
	Seats       []struct{ Deciding bool }
	Hand        struct{ Seat, Version int }
}

func TestATableSurvivesAKilledServerInEveryPhaseAndSettlesOnce(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		t.Setenv("PLACAR_DB", kind(t))
		server := startKillableServers(t, 1, os.Getenv("PLACAR_DB"))[0]
		key := placar(t, "key", "create", "--name", "Players", "--rate", "0")
		call := func(method, path, body string) string { return Must(ask(method, server.api()+path, key, body))(t) }
		read := func(answer string) (seen seenTable) {
			Check(t, json.Unmarshal([]byte(answer), &seen))
			return seen
		}
		call("POST", "/players", `{"nickname":"ana"}`)
		call("POST", "/players", `{"nickname":"bia"}`)
		code := read(call("POST", "/players/ana/tables", `{"mode":"short","seats":4,"friends":true}`)).Code
		ana, bia := "/players/ana/tables/"+code, "/players/bia/tables/"+code
		survives := func() {
			before := call("GET", ana, "") + call("GET", bia, "")
			server.restart()
			Equal(t, call("GET", ana, "")+call("GET", bia, ""), before)
		}
		move := func(seat, action string) string {
			hand := read(call("GET", seat, "")).Hand
			return fmt.Sprintf(`{"seat":%d,"version":%d,"action":%q,"from":1}`, hand.Seat, hand.Version, action)
		}

		call("POST", bia+"/join", "")
		survives() // waiting
		call("POST", ana+"/start", "")
		call("POST", ana+"/moves", move(ana, "buy"))
		call("POST", bia+"/moves", move(bia, "buy"))
		survives() // shopping
		call("POST", ana+"/moves", move(ana, "ready"))
		survives() // one is ready

		// Each other turn, the last included, ends as the server dies: before, during or after the write.
		var seen seenTable
		for turn := 0; seen.Phase != "over"; turn++ {
			seat := []string{bia, ana}[turn%2]
			if seen = read(call("GET", seat, "")); !seen.Seats[seen.Hand.Seat-1].Deciding {
				continue
			}
			ready, doomed := move(seat, "ready"), server.api()+seat+"/moves"
			var sending sync.WaitGroup
			var lost error
			sending.Go(func() { _, lost = ask("POST", doomed, key, ready) })
			time.Sleep(time.Duration(turn%5) * 2 * time.Millisecond)
			server.restart()
			sending.Wait()
			_, err := ask("POST", server.api()+seat+"/moves", key, ready)
			if repeated := err != nil && strings.Contains(err.Error(), "table_move_repeated"); !repeated &&
				(err != nil || lost == nil) {
				t.Fatalf("a move answered %v, and sent again %v", lost, err)
			}
		}
		survives() // over
		Equal(t, seen.Result, 1)
		if audit := placar(t, "audit", "--lang", "en"); !strings.HasSuffix(audit, "results: 1.") {
			t.Error(audit)
		}
	})
}
