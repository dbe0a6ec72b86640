package match_test

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
)

//go:embed testdata/obvious-games.txt
var obviousGames string

func TestRecordedGamesReplayAsTheyWerePlayed(t *testing.T) {
	t.Parallel()
	games := 0
	for line := range strings.Lines(obviousGames) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		games++
		fields := strings.Split(strings.TrimSpace(line), "|")
		start, turns, want := fields[0], fields[1], fields[2]
		if got := digestOfPlay(t, startRecorded(t, start), turns); got != want {
			t.Fatalf("this game now has the digest %s, so stored games would change:\n%s", got, line)
		}
	}
	same(t, "games", games, 300)
}

// digestOfPlay loads the match afresh after each turn, and sums up all that the bot's moves bear on.
func digestOfPlay(t *testing.T, m *match.Match, turns string) string {
	t.Helper()
	digest := sha256.New()
	for turn := range strings.SplitSeq(turns, ";") {
		playRecorded(t, m, turn)
		loaded, err := match.Restore(m.Record())
		must(t, err)
		same(t, "the loaded view", loaded.View(), m.View())
		bot := loaded.ObviousMoves()
		fmt.Fprintf(digest, "%v %v %v %v %v\n", loaded.View().Tiles, loaded.State(), loaded.Lives(), bot.Opened, bot.Flagged)
		for _, credit := range loaded.Credits() {
			fmt.Fprintln(digest, credit.Cells)
		}
	}
	return fmt.Sprintf("%.6x", digest.Sum(nil))
}

func startRecorded(t *testing.T, start string) *match.Match {
	t.Helper()
	r := match.Record{Players: []match.Player{alice}, Created: noon, Touched: noon}
	r.Level, r.Board = engine.Custom, match.Think
	var rules, mines, given string
	_, err := fmt.Sscanf(start, "%s %dx%d/%d %s %d %s %s",
		&r.Mode, &r.Spec.Columns, &r.Spec.Rows, &r.Spec.Mines, &rules, &r.SpareLives, &mines, &given)
	must(t, err)
	r.Narrow = rules == "narrow"
	for i := range r.Spec.Cells() {
		digit, err := strconv.ParseUint(mines[i/4:][:1], 16, 4)
		must(t, err)
		if digit&(8>>(i%4)) != 0 {
			r.Mines = append(r.Mines, r.Spec.CellAt(i))
		}
	}
	switch r.Mode {
	case match.Practice:
		r.Opening = cell(t, given)
	case match.Puzzle:
		r.Board = match.NoGuess
		for name := range strings.SplitSeq(given, ",") {
			r.Setup.Open = append(r.Setup.Open, cell(t, name))
		}
	}
	m, err := match.Restore(r)
	must(t, err)
	return m
}

func playRecorded(t *testing.T, m *match.Match, turn string) {
	t.Helper()
	game := sitting{Match: m, t: t}
	switch turn {
	case "": // the opening alone won the game
	case "undo":
		must(t, m.Undo(alice, game.next()))
	default:
		game.turns(alice, turn)
	}
}
