package match_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/engine/match"
	"github.com/minesweeper/minesweeper/engine/solver"
	"github.com/minesweeper/minesweeper/internal/testing/reference"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
	"github.com/minesweeper/minesweeper/render"
)

// replay plays moves one at a time on known mines, and stops when the game does.
func replay(t testing.TB, layout engine.Layout, next func(*match.Match) (engine.Move, time.Duration, bool)) *match.Match {
	t.Helper()
	m, err := match.New(match.Settings{Mode: match.Solo, Level: engine.Custom, Spec: layout.Spec(), Board: match.Classic}, alice, noon)
	deal := func(match.Settings, engine.Cell) (engine.Layout, match.Board) { return layout, match.Classic }
	for err == nil && !m.Over() {
		move, at, more := next(m)
		if !more {
			break
		}
		_, err = m.Play(match.Tap, alice, noon.Add(at), []engine.Move{move}, deal)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// risksByBruteForce tries every way to lay the mines on the closed cells.
func risksByBruteForce(v engine.View) []float64 {
	risks, layouts := make([]float64, len(v.Tiles)), 0.0
	for laid := range 1 << len(v.Tiles) {
		fits := bits.OnesCount(uint(laid)) == v.Mines
		for i := 0; fits && i < len(v.Tiles); i++ {
			around := 0
			for n := range v.Neighbours(v.CellAt(i)) {
				around += laid >> v.Index(n) & 1
			}
			fits = !v.Tiles[i].IsOpen() || laid>>i&1 == 0 && around == int(v.Tiles[i])
		}
		for i := 0; fits && i < len(risks); i++ {
			risks[i] += float64(laid >> i & 1)
		}
		if fits {
			layouts++
		}
	}
	for i := range risks {
		risks[i] /= layouts
	}
	return risks
}

func TestVerdictsMatchBruteForce(t *testing.T) {
	seen := map[match.Verdict]int{}
	for seed := range uint64(500) {
		random := rand.New(rand.NewPCG(seed, 0))
		spec := engine.Spec{Size: engine.Size{Columns: 4, Rows: 4}, Mines: 3 + random.IntN(2)}
		layout := engine.Deal(random, spec, engine.Cell{})
		m := replay(t, layout, func(m *match.Match) (engine.Move, time.Duration, bool) {
			move := engine.Move{Action: []engine.Action{engine.Open, engine.Flag, engine.Unflag, engine.Chord, engine.Chord}[random.IntN(5)], Cell: spec.CellAt(random.IntN(16))}
			if !m.Dealt() {
				move = engine.Move{Action: engine.Open}
			}
			return move, 0, true
		})
		for moment := range m.Moments(t.Context()) {
			seen[moment.Verdict]++
			view, cell := moment.Before, moment.Move.Cell
			if moment.Verdict == match.WrongFlag && layout.IsMine(cell) {
				t.Fatalf("seed %d: the flag on the mine at %v is called wrong", seed, cell)
			}
			if moment.Move.Action == engine.Flag || moment.Move.Action == engine.Unflag {
				continue
			}
			worst, best := 0.0, 1.0
			for i, risk := range risksByBruteForce(view) {
				c := view.CellAt(i)
				if c == cell || moment.Move.Action == engine.Chord && view.At(c) == engine.Covered && slices.Contains(slices.Collect(view.Neighbours(cell)), c) {
					worst = max(worst, risk)
				}
				if !view.At(c).IsOpen() {
					best = min(best, risk)
				}
			}
			want := map[bool]match.Verdict{true: match.NeedlessGuess, false: match.ForcedGuess}[best == 0]
			want = cmp.Or(map[float64]match.Verdict{0: match.Proved, 1: match.Slip}[worst], want)
			if moment.Verdict != want || want == match.ForcedGuess && math.Abs(moment.BestRisk-best) > 1e-9 {
				t.Fatalf("seed %d: %v is %d at %v beside %v, want %d at %v beside %v, in\n%s", seed, moment.Move, moment.Verdict, moment.Risk, moment.BestRisk, want, worst, best, view.Text(""))
			}
		}
		if moments := m.Review(t.Context()).Moments; len(moments) > 7 || m.State() == match.Lost && !moments[len(moments)-1].Hit {
			t.Fatalf("seed %d: the key moments are %+v", seed, moments)
		}
	}
	for _, verdict := range []match.Verdict{match.Proved, match.Slip, match.NeedlessGuess, match.ForcedGuess, match.WrongFlag} {
		if seen[verdict] < 10 {
			t.Errorf("verdict %d came only %d times", verdict, seen[verdict])
		}
	}
}

type humanGame struct {
	Width, Height, BBBV int
	Rows                []string
	Outcome             string
	Moves               [][3]any
}

func humanGames(t testing.TB) (games []humanGame, played []*match.Match) {
	for line := range strings.Lines(string(reference.File(t, "human-games.jsonl"))) {
		var g humanGame
		if err := json.Unmarshal([]byte(line), &g); err != nil {
			t.Fatal(err)
		}
		size := engine.Size{Columns: g.Width, Rows: g.Height}
		var mines []engine.Cell
		for i, symbol := range strings.Join(g.Rows, "") {
			if symbol == '*' {
				mines = append(mines, size.CellAt(i))
			}
		}
		layout, err := engine.NewLayout(size, mines)
		if err != nil {
			t.Fatal(err)
		}
		left := g.Moves
		games, played = append(games, g), append(played, replay(t, layout, func(*match.Match) (engine.Move, time.Duration, bool) {
			if len(left) == 0 {
				return engine.Move{}, 0, false
			}
			move := left[0]
			left = left[1:]
			cell, _ := engine.ParseCell(move[2].(string))
			action := map[any]engine.Action{"open": engine.Open, "flag": engine.ToggleFlag, "chord": engine.Chord}[move[1]]
			return engine.Move{Action: action, Cell: cell}, time.Duration(move[0].(float64)) * time.Millisecond, true
		}))
	}
	return games, played
}

func TestGamesByPeopleReplayAndReview(t *testing.T) {
	games, played := humanGames(t)
	for i, m := range played {
		review := m.Review(t.Context())
		same(t, fmt.Sprint("the outcome of game ", i), string(m.State()), games[i].Outcome)
		same(t, fmt.Sprint("the 3BV of game ", i), m.Score().ThreeBV, games[i].BBBV)
		same(t, fmt.Sprint("the unjudged moves of game ", i), review.Unjudged, 0)
		for j, moment := range review.Moments {
			if moment.Verdict == match.Proved && j != review.LongestWait || moment.CanTry && moment.Proof == nil || j >= 7 {
				t.Errorf("game %d has the key moment %+v", i, moment)
			}
		}
	}
}

func TestAReviewThatRunsOutOfTimeGuessesAtNothing(t *testing.T) {
	s := mini(t, match.Solo).turns(alice, "c1; d1")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	review := s.Review(ctx)
	same(t, "the review", [3]int{review.Unjudged, len(review.ForcedRisks), int(review.Moments[0].Verdict)}, [3]int{1, 0, int(match.Unjudged)})
}

// BenchmarkReview sets a review beside the picture alone, which is under half of an Expert picture move. The target is 10 such moves.
func BenchmarkReview(b *testing.B) {
	_, played := humanGames(b)
	played = slices.DeleteFunc(played, func(m *match.Match) bool { return m.Settings().Spec != engine.Expert.Spec() })
	cpuOf := func(work func(*match.Match)) time.Duration {
		start := testkit.CPUTime(b)
		for range 20 {
			for _, m := range played {
				work(m)
			}
		}
		return (testkit.CPUTime(b) - start) / time.Duration(20*len(played))
	}
	step := 0
	longest := replay(b, engine.Deal(rand.New(rand.NewPCG(1, 1)), engine.Expert.Spec(), engine.Cell{}), func(*match.Match) (engine.Move, time.Duration, bool) {
		step++
		return engine.Move{Action: engine.Action(min(1, step-1)) * engine.ToggleFlag, Cell: engine.Cell{Column: 29 * min(1, step-1)}}, 0, step <= match.MaxSteps
	})
	for b.Loop() {
		review := cpuOf(func(m *match.Match) { m.Review(b.Context()) })
		picture := cpuOf(func(m *match.Match) { _, _ = render.PNG(render.Picture{View: m.View()}) })
		b.ReportMetric(review.Seconds()*1000, "cpu-ms")
		b.ReportMetric(float64(review)/float64(picture), "x-picture")
		b.ReportMetric(float64(cpuOf(func(*match.Match) { longest.Review(b.Context()) }))/float64(picture), "x-picture-at-10000-moves")
	}
}

func TestTheReviewOfASecretBoardIsTheSameWhereverItsHiddenMinesLie(t *testing.T) {
	for seed := range uint64(40) {
		random, spec := rand.New(rand.NewPCG(seed, 0)), engine.Intermediate.Spec()
		m, err := match.NewDaily(alice, engine.Deal(random, spec, engine.Cell{}), engine.Cell{}, noon)
		for step := 1; err == nil && !m.Over(); step++ {
			move := engine.Move{Action: []engine.Action{engine.Open, engine.Flag, engine.Flag, engine.Chord}[step%4], Cell: spec.CellAt(random.IntN(100))}
			_, err = m.Play(match.Chat, alice, second(step), []engine.Move{move}, nil)
		}
		must(t, err)
		record := m.Record()
		record.Mines, err = solver.Suppose(m.View())
		must(t, err)
		twin, err := match.Restore(record)
		must(t, err)
		same(t, "the reviews", twin.Review(t.Context()), m.Review(t.Context()))
	}
}
