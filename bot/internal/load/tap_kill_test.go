//go:build unix

package load

import (
	"strings"
	"syscall"
	"testing"

	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim/simtest"
)

func TestKillLosesNoTap(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	d, address := simtest.New(t, discordsim.Options{Light: true}), freeAddress(t)
	bot := newProgram(t, realBinary).withTapBoard(address, address)
	child := bot.start(t, d)
	p := newTapper(1, tapLink(t, d, "Alice"))
	must(p.signIn())

	// Each even cell ends flagged and each odd one bare, but only if the taps keep their order.
	const cells, answeredBeforeKill = 60, 20
	var taps []tapMessage
	for cell := range cells {
		taps = append(taps, p.numbered("flag", cell))
		if cell%2 == 1 {
			taps = append(taps, p.numbered("unflag", cell))
		}
	}
	send := func() {
		for _, tap := range taps[p.acked:] {
			must(p.conn.WriteJSON(tap))
		}
	}
	send()
	for p.acked < answeredBeforeKill {
		must(p.read())
	}
	child.end(syscall.SIGKILL)
	for p.read() == nil { // what was already on its way counts as shown
	}
	p.conn.Close()
	d.Until("the connection is gone", func() bool { return !d.Ready() })
	bot.start(t, d)
	p.link = ""
	must(p.signIn())
	defer p.conn.Close()
	want := strings.Repeat("F.", cells/2)
	if shown := taps[p.acked-1].Cell; p.board.Tiles[:shown] != want[:shown] {
		t.Errorf("after %d answers and a kill, the board begins %s", p.acked, p.board.Tiles[:cells])
	}
	for send(); p.acked < len(taps); {
		must(p.read())
	}
	if p.board.Tiles[:cells] != want {
		t.Errorf("in the end, the board begins %s", p.board.Tiles[:cells])
	}
}
