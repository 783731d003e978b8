package turn_test

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/placar/placar/internal/platform/turn"
)

func TestALineRefusesPastItsRoomAndItsPatienceAndRecovers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		line, answers := turn.NewLine(1), make(chan error, turn.MaxWaiting+2)
		for range cap(answers) {
			go func() { answers <- line.Enter(t.Context()) }()
			synctest.Wait()
		}
		expect := func(when string, want error) {
			t.Helper()
			if synctest.Wait(); len(answers) == 0 || !errors.Is(<-answers, want) {
				t.Fatalf("%s did not get %v", when, want)
			}
		}
		expect("the first", nil)
		expect("the one past the room", turn.ErrBusy)
		line.Leave()
		expect("the next", nil)
		time.Sleep(turn.Patience)
		for range turn.MaxWaiting - 1 {
			expect("one left waiting", turn.ErrBusy)
		}
		line.Leave()
		answers <- line.Enter(t.Context())
		expect("a later one", nil)
	})
}
