package bot

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/play"
	"github.com/minesweeper/minesweeper/internal/standin/discordsim"
	"github.com/minesweeper/minesweeper/internal/words/locale"
	"github.com/minesweeper/minesweeper/render"
)

var (
	conclusion = regexp.MustCompile(`\*\*([^*]+)\*\* (?:is|are) (safe|a mine|mines)`)
	cellName   = regexp.MustCompile(`[A-Z]+\d+`)
)

func TestTheWordsOfHintsAloneWinAGame(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.opened("columns:10 rows:10 mines:26")
	board := alice.click(alice.slash("/hint"), "Show the hint")
	for w.running(board) {
		var moves string
		for _, found := range conclusion.FindAllStringSubmatch(board.Text(), -1) {
			verb := " flag "
			if found[2] == "safe" {
				verb = " open "
			}
			moves += verb + strings.Join(cellName.FindAllString(found[1], -1), " ")
		}
		if moves == "" {
			t.Fatalf("the hint concludes nothing:\n%s", board)
		}
		if board = alice.slash("/open" + moves); w.running(board) {
			board = alice.click(board, "Hint")
		}
	}
	w.shows(board, "Cleared in", "Assisted by a hint")
}

func TestAHintedButtonDoesWhatTheHintSays(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	for _, flagging := range []bool{false, true} {
		board := alice.opened("level:mini")
		if flagging {
			board = alice.click(board, "Switch to flag")
		}
		board = alice.click(alice.click(board, "Hint"), "Show the hint")
		for hints := 0; w.running(board) && hints < 25; hints++ {
			if board = alice.click(board, cellName.FindString(conclusion.FindString(board.Text()))); w.running(board) {
				board = alice.click(board, "Hint")
			}
		}
		w.shows(board, "Cleared in")
	}
}

func TestAnAidIsOfferedBeforeItCostsTheRanking(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.slash("/minesweeper")
	w.shows(alice.click(alice.click(board, "More…"), "Hint"), "The first cell is always safe")
	board = alice.slash("/open c3")
	w.shows(alice.click(board, "Hint"), "will set no record")
	board = alice.click(alice.click(alice.click(w.now(board), "Back"), "More…"), "Odds")
	w.shows(board, "will set no record")
	w.shows(alice.finish(alice.click(board, "Back")), "New personal best")
}

func TestAHintPointsOutAWrongFlag(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	analysis, err := solver.Analyze(w.view(alice.opened("level:intermediate")))
	if err != nil {
		t.Fatal(err)
	}
	wrong := analysis.Safe[0].String()
	alice.slash("/flag " + wrong)
	w.shows(alice.click(alice.slash("/hint"), "Show the hint"), "The flag on **"+wrong+"** is wrong.")
}

// stuck starts a classic game, and plays it until nothing is provably safe.
func (p player) stuck() (message, solver.Analysis) {
	p.w.t.Helper()
	for board := p.opened("board:classic mines:25"); p.w.running(board); {
		analysis, err := solver.Analyze(p.w.view(board))
		if err != nil {
			p.w.t.Fatal(err)
		}
		if len(analysis.Safe) == 0 {
			return board, analysis
		}
		board = p.slash("/open " + analysis.Safe[0].String())
	}
	p.w.t.Fatal("this seed needs no guess")
	return message{}, solver.Analysis{}
}

func TestWithNothingSafeAHintGuessesAndALossIsBadLuck(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board, analysis := alice.stuck()
	w.shows(alice.click(alice.click(board, "Hint"), "Show the hint"), "Nothing is provably safe. The best guess is", "at a risk of ")
	for _, mine := range w.game(board).Match.Record().Mines {
		if risk := analysis.Probability[w.view(board).Index(mine)]; !slices.Contains(analysis.Mines, mine) {
			w.shows(alice.slash("/open "+mine.String()), "No safe move was left; bad luck. "+mine.String()+" ran a risk of "+locale.Percent(risk)+".")
			return
		}
	}
	t.Fatal("every mine is known")
}

func TestUndoGoesOnAndTheLossStaysCounted(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	board := alice.opened("level:intermediate")
	before, mines := w.view(board), w.mines(board)
	board = alice.slash("/open " + mines[len(mines)-1])
	w.shows(board, "%, and ", " was provably safe.")
	w.tells(w.join("Bob").click(board, "Undo"), "someone else's")
	board = alice.click(board, "Undo")
	if w.shows(board, "Assisted by an undo", "Undone: **"+mines[len(mines)-1]+"** is a mine"); !slices.Equal(w.view(board).Tiles, before.Tiles) {
		t.Fatalf("the undo gives\n%s", board)
	}
	w.shows(alice.finish(board), "Cleared in")
	w.shows(alice.slash("/stats"), "0 of 1 won")
	w.shows(alice.slash("/leaderboard level:intermediate"), "Nobody is here")
}

func TestUndoAsksBeforeItEndsALaterStreak(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	lost := alice.slash("/open " + w.mines(alice.opened(""))[0])
	alice.winIn(30)
	alice.winIn(30)
	question := alice.click(lost, "Undo")
	w.tells(question, "ends the win streak")
	if w.running(lost) {
		t.Fatal("the game was undone before the answer")
	}
	w.shows(alice.winIn(30), "3 wins in a row")

	board := alice.click(question, "Undo anyway")
	if w.shows(board, "Assisted by an undo"); board.Private || len(alice.boards(board)) != 1 {
		t.Errorf("want one public board, and got %v", alice.boards(board))
	}
	w.lacks(w.now(question), "Undo anyway")
	w.lacks(alice.winIn(30), "in a row")
}

func TestALossIsJudgedByWhatThePlayerSaw(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	alice.slash("/minesweeper level:expert")
	w.lacks(alice.slash("/open a1:ad16"), "risk", "proved")

	board := alice.opened("level:expert")
	safe, mines := w.covered(board)
	w.shows(alice.slash("/open "+strings.Join(safe[len(safe)-60:], " ")+" "+mines[len(mines)-1]), "ran a risk of ")
}

func TestOddsAreAHeatMap(t *testing.T) {
	w := newWorld(t)
	alice := w.join("Alice")
	showOdds := func(board message) answered {
		return alice.do(discordsim.Click(alice.click(alice.click(board, "More…"), "Odds"), "Show the odds"))
	}
	onEmoji := showOdds(alice.opened("display:emoji"))
	w.shows(onEmoji.Message, "Assisted by the odds")
	w.tells(onEmoji.Last(), "chance of being a mine", "board.png")

	plain := alice.opened("level:expert")
	onImage := showOdds(plain)
	if w.shows(onImage.Message, "chance of being a mine"); len(onImage.FollowUps) > 0 || bytes.Equal(onImage.Message.Files[0].Data, plain.Files[0].Data) {
		t.Error("an image board does not carry its own heat map")
	}
}

func TestABoardThatCannotBeDealtGuessFreeIsClassicAndSaysSo(t *testing.T) {
	t.Parallel()
	w := prepareWorld(t, discordsim.Options{})
	w.tunePlay = func(c *play.Config) { c.Patience = time.Nanosecond }
	alice := w.start().join("Alice")
	w.shows(alice.slash("/minesweeper columns:30 rows:24 mines:400"), "No-guess if possible")
	board := alice.slash("/open c3")
	w.shows(board, "No guess-free board could be dealt", "Classic")
	if w.lacks(alice.slash("/board"), "No-guess"); w.game(board).Match.Kind() != match.Classic {
		t.Error("the game is stored as no-guess")
	}
}

func TestASpoilerBoardNeedsNoGuess(t *testing.T) {
	w := newWorld(t)
	posted := w.join("Alice").slash("/spoiler mines:16")
	w.shows(posted, "9×9, 16 mines", "No-guess")
	view := engine.View{Spec: engine.Spec{Size: engine.Size{Columns: 9, Rows: 9}, Mines: 16}}
	var hidden []engine.Tile
	for _, face := range regexp.MustCompile(`(\|\|)?(\d)?(?:️⃣|`+render.TileEmoji(engine.Mine)+`)(?:\|\|)?`).FindAllStringSubmatch(posted.Content, -1) {
		tile := engine.Mine
		if face[2] != "" {
			tile = engine.Tile(face[2][0] - '0')
		}
		if hidden = append(hidden, tile); face[1] != "" {
			tile = engine.Covered
		}
		view.Tiles = append(view.Tiles, tile)
	}
	if posted.Private || len(view.Tiles) != 81 || view.Opened() == 0 {
		t.Fatalf("the board is\n%s", posted)
	}
	for view.Opened() < 81-16 {
		analysis, err := solver.Analyze(view)
		if err != nil || len(analysis.Safe) == 0 {
			t.Fatalf("stuck (%v) at\n%s", err, view.Text(""))
		}
		for _, cell := range analysis.Safe {
			view.Tiles[view.Index(cell)] = hidden[view.Index(cell)]
		}
	}
}
