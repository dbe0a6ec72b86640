package render

import (
	"image"
	"testing"

	"github.com/minesweeper/minesweeper/engine"
)

func TestHeaderFigures(t *testing.T) {
	view := position(t, "3x2/5", "F1.", "F..")
	claims := [2][]engine.Cell{{at(2, 0)}, {at(1, 1), at(2, 1), at(0, 0)}}
	for _, test := range []struct {
		picture             Picture
		left, middle, right string
	}{
		{Picture{View: view, Seconds: 65}, "3", "", "1:05"},
		{Picture{View: view, Seconds: 3723}, "3", "", "1:02:03"},
		{Picture{View: view, Seconds: 1 << 30}, "3", "", "99:59:59"},
		{Picture{View: position(t, "2x2/1", "1F", "FF"), Seconds: -4}, "-2", "", "0:00"},
		{Picture{View: view, Duel: true, Claims: claims}, "1", "1", "3"},
	} {
		img, g := drawn(t, test.picture), geometryOf(&test.picture)
		places := headerKey{width: g.width, height: g.header, duel: test.picture.Duel}.places()
		for plate, want := range map[image.Rectangle]string{places.left: test.left, places.middle: test.middle, places.right: test.right} {
			plate.Min.X += iconRoom(plate)
			if want != "" && !hasText(img, plate, want, plateFont(plate, want), inkText) {
				t.Errorf("%+v: no %q at %v", test.picture, want, plate)
			}
		}
	}
}

func TestEachStatusHasItsOwnFace(t *testing.T) {
	faces := map[string]bool{}
	for _, status := range []engine.Status{engine.Playing, engine.Won, engine.Lost} {
		faces[string(drawn(t, Picture{View: covered(engine.Mini.Spec()), Status: status}).Pix)] = true
	}
	if len(faces) != 3 {
		t.Errorf("%d faces for 3 statuses", len(faces))
	}
}
