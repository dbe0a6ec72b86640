package solvercli

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/minesweeper/minesweeper/engine"
	"github.com/minesweeper/minesweeper/internal/read"
	"github.com/minesweeper/minesweeper/internal/support/cli"
	"github.com/minesweeper/minesweeper/render"
)

const (
	position         = "4x2/2 Playing.\n11F.\n1...\n"
	positionFindings = "Safe: C1 C2\nMines: B2\nWrong flags: C1\nBest move: C2 (safe)\n"
)

func TestAnalyzePrintsItsFindings(t *testing.T) {
	for text, want := range map[string]string{
		position:        positionFindings,
		"2x2/1\n11\n..": "Safe: none\nMines: none\nBest move: A2 (50.0% risk)\n",
		"2x2/1\n11\n1.": "Safe: none\nMines: B2\nBest move: none, the board is cleared\n",
	} {
		if got := output(t, text, "analyze"); got != want {
			t.Errorf("%q gave %q; want %q", text, got, want)
		}
	}
}

func TestAnalyzeReadsFilesAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(position)
	must(t, err)
	for _, text := range []string{"\ufeff4X2/2\r\n\r\n1 1 f .\r\n1\t. . . \r\n\r\n", utf16} {
		path := filepath.Join(t.TempDir(), "my position.txt")
		must(t, os.WriteFile(path, []byte(text), 0o600))
		if fromFile, piped := output(t, "", "analyze", path), output(t, text, "analyze -"); fromFile != positionFindings || piped != positionFindings {
			t.Errorf("%q gave %q, and piped %q", text, fromFile, piped)
		}
	}
}

func TestAnalyzeJSON(t *testing.T) {
	const want = `{"width":4,"height":2,"mines":2,"safe_cells":["C1","C2"],"mine_cells":["B2"],"wrong_flags":["C1"],` +
		`"best_move":{"cell":"C2","risk":0},"mine_probability":[null,null,0,0.5,null,1,0,0.5],"position":["11F.","1..."],"cut":[]}` + "\n"
	if got := output(t, position, "analyze --json"); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestAnalyzeWritesTheHeatMap(t *testing.T) {
	path := filepath.Join(t.TempDir(), "odds.png")
	if got := output(t, position, "analyze --png", path); got != positionFindings {
		t.Errorf("printed %q", got)
	}
	got, err := os.ReadFile(path)
	must(t, err)
	_, err = png.Decode(bytes.NewReader(got))
	must(t, err)
	view, err := engine.ParsePosition(position)
	must(t, err)
	want, err := render.PNG(render.Picture{View: view, Odds: []float64{0, 0, 0, 0.5, 0, 1, 0, 0.5}})
	must(t, err)
	if !bytes.Equal(got, want) {
		t.Error("the image does not show the position's odds")
	}
}

func TestTheHeatMapNeverReplacesItsPosition(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("q.txt", []byte(position), 0o600))
	must(t, os.Link("q.txt", "hard.png"))
	whole, err := filepath.Abs("q.txt")
	must(t, err)
	spellings := []string{"q.txt", "./q.txt", whole, "hard.png"}
	if os.Symlink("q.txt", "soft.png") == nil { // Windows keeps this for administrators
		spellings = append(spellings, "soft.png")
	}
	for _, target := range spellings {
		for _, source := range []string{"q.txt", "-"} {
			out, err := run(t.Context(), position, "analyze --png", target, source)
			if !isWrongUse(err) || !strings.Contains(err.Error(), target+", which is not a PNG") || out != "" {
				t.Errorf("--png %s %s: got %v after %q", target, source, err, out)
			}
			if got, err := os.ReadFile("q.txt"); string(got) != position {
				t.Fatalf("--png %s %s changed the position: %v", target, source, err)
			}
		}
	}
}

func TestTheHeatMapReplacesAnEmptyFileOrAnEarlierPicture(t *testing.T) {
	path := filepath.Join(t.TempDir(), "odds")
	must(t, os.WriteFile(path, nil, 0o600))
	var before []byte
	for _, text := range []string{position, "2x2/1\n1.\n.."} {
		output(t, text, "analyze --png", path)
		after, err := os.ReadFile(path)
		if err != nil || bytes.Equal(before, after) {
			t.Errorf("%q was not drawn: %v", text, err)
		}
		before = after
	}
}

func TestAnalyzeFailuresNameTheCause(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing", "file")
	tooHard := "30x24/200\n" + strings.Repeat(strings.Repeat(".", 30)+"\n"+strings.Repeat(".2", 15)+"\n", 12)
	for _, test := range []struct {
		stdin string
		args  []string
		want  string
	}{
		{"", nil, "standard input: no position"},
		{"2x2/1\n1@\n..", nil, "standard input: line 2: B1 is '@'"},
		{"6x2/3\n1...02\n......", []string{"--json"}, "impossible position: the numbers at E1, F1 contradict each other"},
		{tooHard, nil, "too hard to solve exactly"},
		{strings.Repeat(" ", read.MaxTextBytes+1), nil, "too long for a position"},
		{"", []string{missing}, missing},
		{position, []string{"--png", missing}, "write the heat map: open " + missing},
	} {
		out, err := run(t.Context(), test.stdin, "analyze", test.args...)
		if err == nil || isWrongUse(err) || !strings.Contains(err.Error(), test.want) || out != "" {
			t.Errorf("got %v after %q; want a failure, %q", err, out, test.want)
		}
	}
}

func TestAnalyzeStopsWaitingWhenInterrupted(t *testing.T) {
	silent, keyboard := io.Pipe()
	defer keyboard.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Analyze(ctx, nil, cli.Streams{In: silent}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestMinesOption(t *testing.T) {
	if got := output(t, "11F.\n1...", "analyze --mines 2"); got != positionFindings {
		t.Errorf("got %q", got)
	}
	if _, err := run(t.Context(), position, "analyze", "--mines", "3"); err == nil || !strings.Contains(err.Error(), "gives 2 mines, but the total given with it is 3") {
		t.Errorf("a second count gave %v", err)
	}
	if _, err := run(t.Context(), position, "analyze", "--mines", "-1"); !isWrongUse(err) {
		t.Errorf("a negative count gave %v", err)
	}
}

func TestAnalyzeNeedsNoTotal(t *testing.T) {
	for text, want := range map[string]string{
		"11F./1...": positionFindings,
		"1../...":   "Safe: none\nMines: none\nBest move: none that the numbers prove; the total of mines might help, so give it with --mines\n",
		"11/1.":     "Safe: none\nMines: B2\nBest move: none, the board is cleared\n",
	} {
		if got := output(t, text, "analyze"); got != want {
			t.Errorf("%q gave %q; want %q", text, got, want)
		}
	}
	const want = `{"width":3,"height":2,"mines":null,"safe_cells":[],"mine_cells":[],"wrong_flags":[],` +
		`"best_move":null,"mine_probability":null,"position":["1..","..."],"cut":[]}` + "\n"
	if got := output(t, "1../...", "analyze --json"); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if _, err := run(t.Context(), "1../...", "analyze --png", filepath.Join(t.TempDir(), "odds.png")); err == nil || !strings.Contains(err.Error(), "no odds") {
		t.Errorf("a heat map with no total gave %v", err)
	}
}

func TestAnalyzeReadsAScreenshot(t *testing.T) {
	const rows = "0001.\n0002.\n1112F\n.....\n....."
	view, err := engine.ParsePosition("5x5/6\n" + rows)
	must(t, err)
	picture, err := render.PNG(render.Picture{View: view})
	must(t, err)
	path := filepath.Join(t.TempDir(), "board.png")
	must(t, os.WriteFile(path, picture, 0o600))
	if got, want := output(t, "", "analyze", path), "5x5\n"+rows+"\n"+output(t, rows, "analyze"); got != want {
		t.Errorf("got %q; want %q", got, want)
	}
	if got, want := output(t, string(picture), "analyze --json --mines 6"), output(t, view.Text(""), "analyze --json"); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if _, err := run(t.Context(), "", "analyze --mines 6 --png", path, path); err == nil || !holds(path, picture) {
		t.Errorf("a heat map over the screenshot gave %v", err)
	}

	whole, err := png.Decode(bytes.NewReader(picture))
	must(t, err)
	var cropped bytes.Buffer
	must(t, png.Encode(&cropped, whole.(*image.Paletted).SubImage(image.Rect(0, 0, whole.Bounds().Dx(), whole.Bounds().Dy()-50))))
	got := decode[analysisReport](t, output(t, cropped.String(), "analyze --json --mines 6"))
	if !slices.Equal(got.Cut, []string{"bottom"}) || len(got.Position) != 4 || got.MineProbability != nil || got.BestMove == nil || got.BestMove.Risk != 0 {
		t.Errorf("the crop gave %+v", got)
	}
}
