package read

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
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

// wantedCut differs from the label for whole boards that fill their pictures to the pixel, since a crop would look the same.
func (s screenshot) wantedCut() []string {
	if strings.HasPrefix(s.File, "classic-") || s.File == "google-hard-won.png" {
		return []string{"top", "right", "bottom", "left"}
	}
	return s.Cut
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
		case !slices.Equal(p.Cut.Names(), s.wantedCut()):
			t.Errorf("%s is cut at %v; want %v", s.File, p.Cut.Names(), s.wantedCut())
		default:
			read[s.Hard]++
		}
	}
	t.Logf("read %d of %d ordinary boards, and %d of %d hard ones", read[false], boards[false], read[true], boards[true])
	if boards[false] == 0 || 10*read[false] < 9*boards[false] {
		t.Error("that is under 90% of the ordinary ones")
	}
}
