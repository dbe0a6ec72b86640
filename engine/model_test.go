package engine_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/testing/testkit"
)

// model is the rules written as plainly as possible, with none of the engine's
// geometry, recursion or counters. Its board is position text without newlines.
type model struct {
	columns      int
	rules        engine.Rules
	mine         []bool
	board        []byte
	status       engine.Status
	falseFullSet bool
}

func (m *model) around(i int, diagonals bool) (cells []int) {
	for j := range m.board {
		dx, dy := i%m.columns-j%m.columns, i/m.columns-j/m.columns
		if distance := dx*dx + dy*dy; distance == 1 || diagonals && distance == 2 {
			cells = append(cells, j)
		}
	}
	return cells
}

func (m *model) number(i int) byte {
	digit := byte('0')
	for _, j := range m.around(i, true) {
		if m.mine[j] {
			digit++
		}
	}
	return digit
}

func (m *model) isOpen(i int) bool { return m.board[i] >= '0' && m.board[i] <= '8' }

func (m *model) open(i int) {
	switch {
	case m.board[i] != '.' || m.status != engine.Playing:
	case m.mine[i] && m.rules == engine.Hunt:
		m.board[i] = '*'
	case m.mine[i]:
		m.board[i], m.status = 'X', engine.Lost
	default:
		m.board[i] = m.number(i)
		for queue := []int{i}; len(queue) > 0; queue = queue[1:] {
			for _, j := range m.around(queue[0], m.rules != engine.Narrow) {
				if m.board[queue[0]] == '0' && m.board[j] == '.' && (m.rules != engine.Narrow || m.number(j) <= '1') {
					m.board[j] = m.number(j)
					queue = append(queue, j)
				}
			}
		}
	}
}

func (m *model) chord(i int) {
	if !m.isOpen(i) {
		return
	}
	flags, cells := byte('0'), m.around(i, true)
	for _, j := range cells {
		if m.board[j] == 'F' || m.board[j] == '*' {
			flags++
		}
	}
	for _, j := range cells {
		if flags == m.board[i] {
			m.open(j)
		}
	}
}

func (m *model) play(action engine.Action, i int) {
	switch {
	case action == engine.Open, action == engine.OpenOrChord && !m.isOpen(i):
		m.open(i)
	case action == engine.Chord, action == engine.OpenOrChord:
		m.chord(i)
	case action == engine.Sweep:
		for before := ""; before != string(m.board); {
			before = string(m.board)
			for j := range m.board {
				m.play(engine.Chord, j)
			}
		}
	case action != engine.Unflag && m.board[i] == '.':
		m.board[i] = 'F'
	case action != engine.Flag && m.board[i] == 'F':
		m.board[i] = '.'
	}
	m.judge()
}

func (m *model) judge() {
	if m.status != engine.Playing || m.rules == engine.Hunt || !bytes.ContainsAny(m.board, "012345678") {
		return
	}
	cleared, flagged, mines := true, true, 0
	for i, mine := range m.mine {
		cleared = cleared && m.isOpen(i) != mine
		flagged = flagged && (m.board[i] == 'F') == mine
		if mine {
			mines++
		}
	}
	if !cleared && !flagged {
		m.falseFullSet = m.falseFullSet || bytes.Count(m.board, []byte("F")) == mines
		return
	}
	m.status = engine.Won
	for i, mine := range m.mine {
		if m.board[i] = m.number(i); mine {
			m.board[i] = 'F'
		}
	}
}

func (m *model) disclosed() string {
	shown := bytes.Clone(m.board)
	for i, mine := range m.mine {
		if mine && shown[i] == '.' {
			shown[i] = '*'
		} else if !mine && shown[i] == 'F' {
			shown[i] = '!'
		}
	}
	return string(shown)
}

// randomMove is mostly sound, so that games last long enough to be won.
func randomMove(random *rand.Rand, layout engine.Layout) engine.Move {
	for {
		m := engine.Move{Action: engine.Action(random.IntN(7)), Cell: layout.Spec().CellAt(random.IntN(layout.Spec().Cells()))}
		flags, opens := m.Action == engine.Flag || m.Action == engine.ToggleFlag, m.Action == engine.Open || m.Action == engine.OpenOrChord
		if slip := flags && !layout.IsMine(m.Cell) || opens && layout.IsMine(m.Cell); !slip || random.IntN(8) == 0 {
			return m
		}
	}
}

func flat(v engine.View) string { return strings.ReplaceAll(testkit.Rows(v), " ", "") }

func TestRandomGamesMatchAPlainModel(t *testing.T) {
	seen := map[string]int{}
	for seed := range uint64(1200) {
		random := rand.New(rand.NewPCG(seed, 0))
		spec := specOf(2+random.IntN(7), 2+random.IntN(6), 0)
		spec.Mines = 1 + random.IntN(spec.Cells()/3)
		layout, rules := engine.Deal(random, spec, engine.Cell{Column: -1}), engine.Rules(seed%3)
		g, replay := undealtGame(t, spec, rules), undealtGame(t, spec, rules)
		must(t, g.Lay(layout))
		must(t, replay.Lay(layout))
		m := &model{columns: spec.Columns, rules: rules, mine: make([]bool, spec.Cells()), board: bytes.Repeat([]byte("."), spec.Cells())}
		for _, c := range layout.Mines() {
			m.mine[c.Row*spec.Columns+c.Column] = true
		}

		var history []engine.Move
		for len(history) < 60 && m.status == engine.Playing {
			move, before := randomMove(random, layout), string(m.board)
			history = append(history, move)
			m.play(move.Action, move.Cell.Row*spec.Columns+move.Cell.Column)
			made, err := g.Play(move)
			must(t, err)
			for _, plain := range made {
				if again, err := replay.Play(plain); plain.Action > engine.Chord || len(again) != 1 {
					t.Fatalf("seed %d, after %v: replaying %#v gave %v, %v", seed, history, plain, again, err)
				}
			}
			for rule, holds := range map[string]bool{
				"the view":         flat(g.View()) == string(m.board),
				"the loss display": flat(g.Disclose()) == m.disclosed(),
				"the status":       g.Status() == m.status,
				"the full set":     g.HadFalseFullSet() == m.falseFullSet,
				"the open count":   m.status == engine.Won || g.Opened() == g.View().Opened(),
				"the moves made":   (len(made) == 0) == (before == string(m.board)),
				"the replay":       flat(replay.View()) == string(m.board),
			} {
				if !holds {
					t.Fatalf("seed %d: %s is wrong after %v\n%s\nthe model has %s", seed, rule, history, g.View().Text(""), m.board)
				}
			}
			tally(seen, "a sweep of several chords", len(made) > 1)
			tally(seen, "a loss by a chord", m.status == engine.Lost && made[0].Action == engine.Chord)
		}
		tally(seen, "a win by opening", m.status == engine.Won && g.Opened() == spec.Cells()-spec.Mines)
		tally(seen, "a win by flagging", m.status == engine.Won && g.Opened() < spec.Cells()-spec.Mines)
		tally(seen, "a false full set", m.falseFullSet)
		tally(seen, "a mine found in a hunt", bytes.ContainsRune(m.board, '*'))
	}
	for event, count := range seen {
		if count < 10 {
			t.Errorf("the games held %s only %d times, too few to test it", event, count)
		}
	}
}

func tally(seen map[string]int, event string, happened bool) {
	count := seen[event]
	if happened {
		count++
	}
	seen[event] = count
}
