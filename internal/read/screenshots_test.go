package read

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/minesweeper/minesweeper/internal/testing/reference"
)

// A screenshot is a real picture with its model-labelled position. Rows is nil where there is no board.
type screenshot struct {
	File      string
	Rows, Cut []string
	Hard      bool
	data      []byte
}

func screenshots(t testing.TB) (all []screenshot) {
	for line := range bytes.Lines(reference.File(t, "screenshots/index.jsonl")) {
		var s screenshot
		must(t, json.Unmarshal(line, &s))
		s.data = reference.File(t, "screenshots/"+s.File)
		all = append(all, s)
	}
	return all
}

func TestRealScreenshotsAreReadOrRefused(t *testing.T) {
	read, boards := map[bool]int{}, map[bool]int{}
	for _, s := range screenshots(t) {
		p, err := Picture(s.data)
		if s.Rows == nil {
			if err == nil {
				t.Errorf("%s has no board, but is read as\n%s", s.File, p.Notation())
			}
			continue
		}
		boards[s.Hard]++
		switch {
		case err != nil:
			t.Logf("%s (hard: %t) is refused: %v", s.File, s.Hard, err)
		case !slices.Equal(p.Lines(), s.Rows):
			t.Errorf("%s is misread as\n%s", s.File, p.Notation())
		// A whole board with no frame must be taken for a cut one, so there may be more sides than the label has.
		case slices.ContainsFunc(s.Cut, func(side string) bool { return !slices.Contains(p.Cut.Names(), side) }):
			t.Errorf("%s is cut at %v, not only at %v", s.File, s.Cut, p.Cut.Names())
		default:
			read[s.Hard]++
		}
	}
	t.Logf("read %d of %d ordinary boards, and %d of %d hard ones", read[false], boards[false], read[true], boards[true])
	if boards[false] == 0 || 10*read[false] < 9*boards[false] {
		t.Error("that is under 90% of the ordinary ones")
	}
}
