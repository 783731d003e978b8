package cli_test

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/test/dbtest"
)

var kills = flag.Int("kills", 4, "how many servers TestKills kills under load, on each database")

// TestKills has one server on SQLite, and three on PostgreSQL.
func TestKills(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		c, count := foundClub(t, kind(t)), 1
		if strings.HasPrefix(c.database, "postgres") {
			count = 3
		}
		c.killableServer = true
		c.start(startKillableServers(t, count, c.database))
		random := rand.New(rand.NewPCG(1, 0))
		for kill := range *kills {
			c.await(1 + random.IntN(50))
			time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
			victim := c.servers[random.IntN(count)]
			if kill%4 == 3 { // and its successor too, while that starts and recovers
				victim.spawn()
				time.Sleep(time.Duration(random.IntN(150)) * time.Millisecond)
			}
			victim.restart()
		}
		c.await(clients)
		c.verify()
	})
}
