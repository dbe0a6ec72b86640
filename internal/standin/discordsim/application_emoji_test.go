package discordsim_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	. "github.com/minesweeper/minesweeper/internal/standin/discordsim"
)

func TestApplicationEmojiKeepToTheirLimits(t *testing.T) {
	s := newScript(t, Options{})
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 9, 9))); err != nil {
		t.Fatal(err)
	}
	create := func(name string, data []byte) answer {
		return s.request(fmt.Sprintf("POST /applications/%s/emojis", s.Bot().ID),
			fmt.Sprintf(`{"name":%q,"image":"data:image/png;base64,%s"}`, name, base64.StdEncoding.EncodeToString(data)))
	}
	tag := fmt.Sprintf("<:n1:%s>", parse[Emoji](t, s.ok(create("n1", picture.Bytes())).body).ID)
	s.ok(s.play().respond(4, content(strings.Repeat(tag, 80))))
	s.violations()
	s.ok(s.play().respond(4, content("<:n2:123>")))
	s.violations(Undrawable)
	s.refused(s.play().respond(4, content(strings.Repeat(tag, 81))), InvalidBody)
	for _, name := range []string{"n1", "n", "a b"} {
		s.refused(create(name, picture.Bytes()), InvalidBody)
	}
	s.refused(create("text", []byte("no picture")), InvalidBody)
	s.refused(create("large", append(picture.Bytes(), make([]byte, 256<<10)...)), InvalidBody)
}
